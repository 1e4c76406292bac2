"""Troops in plain words, as mass combat units, and a field that suits their fight."""

from collections.abc import Sequence
from math import log2

from wartable.kit import ARMOURS, SAFETY, Classes, Detachment, Levy, PlayerCharacter, Situation, Troop, Written
from wartable.rulesets.exalted2e.model.numbers import MOST_TRAIT, Numbers
from wartable.rulesets.exalted2e.model.scenario import Spec
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of, slots_of
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed

# Each of these goes by quality, from green to legendary.
DRILL = (1, 2, 3, 3, 4, 5)
RATING = (1, 2, 3, 4, 5, 6)
VALOR = (2, 3, 3, 4, 4, 5)
CAPTAINS_SKILL = (2, 3, 3, 4, 5, 5)

RANGES = {"near": 150, "far": 250}
ENGINE_RANGE = 400
MOVES = {"horse": 4, "beast": 3, "engine": 1, "wagons": 1}
FLYING_MOVE = 6


def _tier(troop: Troop) -> int:
    """How often a foot soldier must be doubled to match one of them."""
    return max(0, round(log2(troop.worth)))


def _range(troop: Troop) -> int | None:
    return ENGINE_RANGE if troop.kind.arm == "engine" else RANGES.get(troop.kind.shoots or "")


def _captain(name: str, troop: Troop) -> Written:
    skill = CAPTAINS_SKILL[troop.rank]
    captain: Written = {"name": f"Captain of {name}", "strength": 3, "dexterity": 3, "charisma": 3}
    captain |= {"valor": VALOR[troop.rank], "melee": skill, "war": skill, "soak": 2 + ARMOURS.index(troop.armour)}
    return captain | {"archery": skill, "bow": {"range": _range(troop)}} if _range(troop) else captain


def _beast(name: str, troop: Troop) -> Written:
    tier = _tier(troop)
    skill = min(MOST_TRAIT, CAPTAINS_SKILL[troop.rank] + tier // 2)
    beast: Written = {"name": name, "essence": 1 + tier // 3, "strength": 2 + tier, "dexterity": 3 + tier // 3}
    beast |= {"valor": 5, "melee": skill, "war": skill, "soak": 2 + 2 * tier, "health": 7 + 2 * tier}
    beast["weapon"] = {"accuracy": 1 + tier // 2, "damage": 2 + tier}
    breath = {"archery": skill, "bow": {"accuracy": tier // 2, "damage": 2 + tier, "range": 50}}
    return beast | breath if troop.kind.breath else beast


def _troops(troop: Troop) -> Written:
    kind, rating = troop.kind, max(1, RATING[troop.rank] + troop.people.edge)
    damage = 1 if kind.arm == "wagons" else 2 + troop.is_heavy + (kind.arm != "foot")
    traits: Written = {"drill": DRILL[troop.rank], "valor": VALOR[troop.rank], "armor": ARMOURS.index(troop.armour)}
    if reach := _range(troop):
        traits["ranged"] = {"rating": rating, "damage": damage, "range": reach}
    if not reach or kind.arm == "horse":
        traits["close"] = {"rating": rating, "damage": damage}
    only_some = {"might": kind.arm != "wagons" and _tier(troop) // 2, "fearless": troop.fearless}
    return traits | {key: value for key, value in only_some.items() if value}


def unit(spec: Spec, detachment: Detachment) -> Written:
    name, troop, members = detachment.name, detachment.troop, detachment.troops
    company: Written = {"name": name, "members": members}
    if troop.look:
        company["look"] = troop.look
    if move := FLYING_MOVE if troop.kind.flies else MOVES.get(troop.kind.arm):
        company["move"] = move
    if members == 1:
        is_person = troop.kind.arm != "beast" and _tier(troop) < 3
        alone = _captain(name, troop) if is_person or _range(troop) else _beast(name, troop)
        return company | {"commander": alone | {"name": f"The {name}"}}
    company |= _troops(troop)
    company["commander"] = _beast(f"Leader of {name}", troop) if troop.kind.arm == "beast" else _captain(name, troop)
    relays = relays_needed(magnitude_of(members, spec.numbers))
    return company | {"relays": relays} if relays else company


def usual_units(minutes: float, pcs: int, worth: float) -> float:
    """Measured: each dot of Magnitude takes about as long to wear down, and each PC adds questions about Charms."""
    magnitude = max(3, magnitude_of(round(worth / 4), Numbers()))
    return minutes / (1 + 2.8 * magnitude + 1.5 * pcs)


# The field, in yards. The first side is on the left.


BETWEEN_THE_LINES, IN_AN_AMBUSH, ALONG_THE_LINE, BEHIND_THE_LINE = 600, 200, 150, 100
TO_SAFETY = 1500
GATE, HOLD_THE_GATE_FOR = "The Gate", 10  # ticks


def _abreast(units: list[Written]) -> list[int]:
    """Each one's place along a line, from the middle outwards."""
    return [(place + 1) // 2 * ALONG_THE_LINE * (1 if place % 2 else -1) for place in range(len(units))]


def _form_line(units: list[Written], side: int) -> None:
    back = BEHIND_THE_LINE if side else -BEHIND_THE_LINE
    for unit, along in zip(units, _abreast(units), strict=True):
        stays_back = unit["members"] > 1 and ("close" not in unit or unit.get("move") == 1)
        unit["at"] = [side * BETWEEN_THE_LINES + back * stays_back, along]


def _ambush(victims: list[Written], ambushers: list[Written]) -> None:
    """A column on the march, out of formation, with the enemy on both sides of it."""
    for unit, along in zip(victims, _abreast(victims), strict=True):
        unit |= {"at": [along, 0], "formation": "unordered"} if unit["members"] > 1 else {"at": [along, 0]}
    for flank, y in ((ambushers[::2], -IN_AN_AMBUSH), (ambushers[1::2], IN_AN_AMBUSH)):
        for unit, along in zip(flank, _abreast(flank), strict=True):
            unit["at"] = [along, y]


def set_the_field(scenario: Written, situation: Situation) -> None:
    sides, own, other = scenario["sides"], situation.side, 1 - situation.side
    if situation.kind == "ambush":
        _ambush(sides[own]["units"], sides[other]["units"])
        return
    for number, side in enumerate(sides):
        _form_line(side["units"], number)
    x, forward = own * BETWEEN_THE_LINES, -1 if own else 1
    if situation.kind == "escort":
        near, far = x + forward * TO_SAFETY, x + forward * (TO_SAFETY + 200)
        scenario["places"] = [{"name": SAFETY, "from": [near, -300], "to": [far, 300]}]
    if situation.kind == "siege":  # the game has no walls, so it is a fight for the way in
        scenario["places"] = [{"name": GATE, "from": [x - 120, -120], "to": [x + 120, 120]}]
        holds = {"side": sides[other]["name"], "place": GATE, "for": HOLD_THE_GATE_FOR}
        scenario["objectives"] = [{"name": "Take the gate", "side": sides[other]["name"], "when": {"holds": holds}}]


# The party are Solar Exalted, each with the traits and Charms that suit their caste.


CASTES: dict[str, Written] = {
    "Dawn": {"strength": 4, "dexterity": 5, "melee": 5, "war": 5, "charms": ["Mastery of Arms", "Perfect Parry"]},
    "Zenith": {"strength": 4, "charisma": 5, "melee": 4, "war": 4, "charms": ["Mastery of War", "Banner of Noon"]},
    "Twilight": {"archery": 4, "bow": {"accuracy": 1}, "charms": ["Perfect Soak"], "spells": ["Battle Blast"]},
    "Night": {"dexterity": 5, "melee": 4, "dodge": 5, "charms": ["Mastery of Arms", "Perfect Dodge"]},
    "Eclipse": {"charisma": 5, "wits": 4, "war": 4, "charms": ["Mastery of War", "One Mind"]},
}
EXALT = {
    "exalted": True, "strength": 3, "dexterity": 4, "charisma": 3, "wits": 3, "valor": 3, "melee": 3, "dodge": 3,
    "war": 3, "awareness": 3, "soak": 8, "weapon": {"accuracy": 3, "damage": 6, "defense": 2}, "willpower": 6,
}  # fmt: skip


def _exalt(pc: PlayerCharacter) -> Written:
    essence = pc.level or 1
    return {"name": pc.name, **EXALT, "essence": essence, "motes": 10 * essence + 10, **CASTES[pc.calling]}


def _free_slots(unit: Written) -> int:
    filled = unit.get("relays", 0) + len(unit.get("heroes", ())) + len(unit.get("sorcerers", ()))
    return int(slots_of(unit["members"], Numbers()) - filled)


def join(side: Written, party: Sequence[PlayerCharacter]) -> list[str]:
    """Each takes command of a unit while there is one, and else joins the ranks. A Twilight is a sorcerer."""
    troops = [unit for unit in side["units"] if unit["members"] > 1]
    without_a_pc = [unit for unit in troops if unit["commander"]["name"].startswith("Captain")]
    for pc in party:
        if without_a_pc and pc.calling != "Twilight":
            without_a_pc.pop(0)["commander"] = _exalt(pc)
        elif roomy := [unit for unit in troops if _free_slots(unit) > 0]:
            post = "sorcerers" if pc.calling == "Twilight" else "heroes"
            max(roomy, key=_free_slots).setdefault(post, []).append(_exalt(pc))
        else:
            side["units"].append({"name": f"{pc.name} Alone", "members": 1, "commander": _exalt(pc)})
    return []


LEVY: Levy[Spec] = Levy(
    unit=unit,
    usual_units=usual_units,
    usual_unit="A usual unit",
    holds_out_for=45,
    set_the_field=set_the_field,
    has_walls=False,
    classes=Classes(names=list(CASTES), join=join, word="caste", level="Essence", highest_level=10),
)
