"""Mirror battles with made-up armies, maps and stories, so that tactics are not tuned to the battles that we ship."""

from random import Random
from typing import Any

import wartable
from wartable.core.contract.ruleset import AnyRuleset
from wartable.exchange.scenarios import from_data

Data = dict[str, Any]
SIDES = ("West", "East")
OF_ONE_BATTLE = ("notes", "hints", "map", "hold", "places", "objectives", "events", "sides")
OF_ONE_POSITION = ("at", "inside", "behind", "arrives", "force", "id", "notes")
GROUND = {".": 90, ",": 4, "T": 4, "#": 2}  # squares in a hundred


def _without(data: Data, keys: tuple[str, ...]) -> Data:
    return {key: value for key, value in data.items() if key not in keys}


def renamed(data: Any, mark: str) -> Any:
    if isinstance(data, list):
        return [renamed(item, mark) for item in data]
    if isinstance(data, dict):
        return {key: f"{value} {mark}" if key == "name" else renamed(value, mark) for key, value in data.items()}
    return data


def _army(example: wartable.Scenario, dice: Random) -> list[Data]:
    """Drawn from an example's troops, and as many again that are newly raised."""
    ruleset, spec = example.ruleset, example.spec
    troops = {unit.name for unit in ruleset.standings(example.drawn_up()) if unit.troops}
    known = [unit for side in spec.sides for unit in side.units if unit.name in troops]
    budget = sum(ruleset.muster.cost(spec, unit) for unit in known)
    pool = [*known, *ruleset.muster.raise_army(spec, 0, budget)]
    return [_without(unit.written(), OF_ONE_POSITION) for unit in dice.choices(pool, k=dice.randint(3, 7))]


def _map(dice: Random) -> list[str]:
    half_width, height = dice.randint(7, 12), dice.randint(9, 14)
    halves = ["".join(dice.choices(list(GROUND), list(GROUND.values()), k=half_width)) for _ in range(height)]
    return [half + half[::-1] for half in halves]


def _add_story(battle: Data, round_length: int, dice: Random) -> None:
    """The same for both sides."""
    kind = dice.choice(["slay", "break", "reserves", *(["hold"] if "map" in battle else [])])
    percent, arrival = dice.randint(40, 80), dice.randint(2, 4) * round_length
    if kind == "hold":
        x, y = len(battle["map"][0]) // 2, len(battle["map"]) // 2
        battle["places"] = [{"name": "Middle", "from": [x - 2, y - 1], "to": [x + 1, y + 1]}]
    for side, enemy in (battle["sides"], reversed(battle["sides"])):
        if kind == "reserves":
            side["units"][-1]["arrives"] = arrival
            continue
        when = {
            "slay": {"lost": enemy["units"][0]["name"]},
            "break": {"losses": {"side": enemy["name"], "percent": percent}},
            "hold": {"holds": {"side": side["name"], "place": "Middle", "for": 3}},
        }[kind]
        battle.setdefault("objectives", []).append({"name": f"{side['name']} wins", "side": side["name"], "when": when})


def _mirror(example: wartable.Scenario, dice: Random) -> wartable.Scenario:
    written, army = example.spec.written(), _army(example, dice)
    battle = _without(written, OF_ONE_BATTLE)
    battle["sides"] = [
        {"name": side, "units": [renamed(unit, f"{side} {number}") for number, unit in enumerate(army)]}
        for side in SIDES
    ]
    if "map" in written:
        battle["map"] = _map(dice)
    if dice.random() < 0.5:
        _add_story(battle, example.ruleset.round_length, dice)
    return from_data(battle)


def generated(ruleset: AnyRuleset, purpose: str, battles: int) -> list[wartable.Scenario]:
    """Each purpose, such as "tuning" or "judging", has battles of its own, which are the same every time."""
    examples = [wartable.load(path) for path in ruleset.examples.values()]
    dice = Random(purpose)
    return [_mirror(dice.choice(examples), dice) for _ in range(battles)]
