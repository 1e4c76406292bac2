"""A siege whose ram may be unable to hurt the gate."""

PLAIN = {"type": "Infantry", "size": "d6", "attack": 3, "power": 3, "defense": 13, "toughness": 13, "morale": 3}
BREAK_IN = {"name": "Break in", "side": "Host", "when": {"lost": "Gate"}}
HOLD_OUT = {"name": "Hold out", "side": "Town", "when": {"after": 4}}


def siege(toughness=24, host=(), **more):
    """A d20 and a Power of +3 come to 23 at most."""
    ram = PLAIN | {"name": "Ram", "type": "Siege Engine"}
    gate = {"name": "Gate", "type": "Fortification", "kind": "Keep", "level": 1, "toughness": toughness}
    sides = [{"name": "Host", "units": [ram, *host]}, {"name": "Town", "units": [gate, PLAIN | {"name": "Guard"}]}]
    sides[1]["units"][1] |= {"size": "d20"}
    return {"ruleset": "foray5e", "name": "Siege", "sides": sides, "objectives": [BREAK_IN, HOLD_OUT], **more}
