"""Troops in plain words, as companies, and a field that suits their fight."""

from collections.abc import Sequence
from math import ceil, log2

from wartable.kit import (
    DIFFICULT,
    OPEN,
    ROAD,
    SAFETY,
    WOODS,
    BadInput,
    Classes,
    Detachment,
    Levy,
    PlayerCharacter,
    Point,
    Situation,
    Troop,
    Written,
)
from wartable.rulesets.warfare4e.model.cards import ROLES
from wartable.rulesets.warfare4e.model.catalogue import catalogue
from wartable.rulesets.warfare4e.model.scenario import MOST_LEVEL, CommanderSpec, Role, Spec
from wartable.rulesets.warfare4e.prepare.faults import PICKS, may_pick

# A company's role follows from what its troops are, and its level from how good and how many they are.


REGULAR_LEVEL = 4
LEVELS_FOR_QUALITY = (-2, 0, 1, 2, 4, 6)
LEVELS_FOR_ARMOUR = {"none": -1, "plate": 1}
LEVELS_FOR_A_BEAST = 2
LEVELS_FOR_WALLS = {"light": -2, "medium": -1, "heavy": 0, "plate": 3}
LEVELS_A_DOUBLING = 3
SHARE_A_LEVEL_LOWER = 0.8  # of the hit points and the damage, below level 0
HORSE_BOW_RANGE, WAGON_SPEED = 4, 1


def role_of(troop: Troop) -> Role:
    kind = troop.kind
    fixed: dict[str, Role] = {"engine": "Siege", "wagons": "Transport", "walls": "Fortification"}
    if kind.arm in fixed:
        return fixed[kind.arm]
    if kind.arm in ("horse", "beast"):
        return "Heavy Cavalry" if troop.is_heavy or kind.arm == "beast" else "Light Cavalry"
    if kind.shoots:
        return "Heavy Artillery" if kind.shoots == "far" else "Light Artillery"
    return "Heavy Infantry" if troop.is_heavy else "Light Infantry"


def _regular_level(spec: Spec) -> int:
    """A scenario that was built by hand has no scale, and new troops keep to the level of those in it."""
    levels = sorted(unit.level for _, _, unit in spec.placed())
    return levels[len(levels) // 2] if levels and not spec.scale else REGULAR_LEVEL


def _level(spec: Spec, detachment: Detachment) -> int:
    troop, level = detachment.troop, _regular_level(spec)
    if troop.kind.arm in ("walls", "wagons"):
        return min(MOST_LEVEL, level + LEVELS_FOR_WALLS.get(troop.armour, 0))
    level += LEVELS_FOR_QUALITY[troop.rank] + troop.people.edge + round(LEVELS_A_DOUBLING * log2(detachment.size))
    return level + (LEVELS_FOR_A_BEAST if troop.kind.arm == "beast" else LEVELS_FOR_ARMOUR.get(troop.armour, 0))


def unit(spec: Spec, detachment: Detachment) -> Written:
    kind, role, level = detachment.troop.kind, role_of(detachment.troop), _level(spec, detachment)
    if level > MOST_LEVEL:
        raise BadInput(f"On this scale {detachment.name} would be level {level}, and the highest is {MOST_LEVEL}.")
    company: Written = {"name": detachment.name, "role": role, "level": max(0, level)}
    if kind.arm != "walls":
        company["troops"] = detachment.troops
    if level < 0:
        share = SHARE_A_LEVEL_LOWER**-level
        damage = 8 * ROLES[role].damage_percent / 100
        company |= {"hp": ceil(ROLES[role].hp * share), "average_damage": ceil(damage * share)}
    only_some = {
        "look": detachment.troop.look,
        "travels": kind.flies and "air",
        "range": kind.shoots and kind.arm == "horse" and HORSE_BOW_RANGE,
        "speed": kind.arm == "wagons" and WAGON_SPEED,
        "own_powers": kind.breath and ["Battle Magic" if kind.shoots else f"{kind.breath.title()} Breath"],
    }
    return company | {key: value for key, value in only_some.items() if value}


# The field. The first side is on the left.


WIDTH, LEAST_HEIGHT, MOST_HEIGHT = 16, 10, 18
FRONTS = (5, 10)  # foot that march from both meet in the second round
HOLDS_OUT_FOR = 8  # rounds
ACROSS_THE_LINE = 4  # how much sooner a unit takes a square along its line than one out of it


class _Field:
    def __init__(self, height: int) -> None:
        self.rows = [[OPEN] * WIDTH for _ in range(height)]
        self.free = [(x, y) for y in range(height) for x in range(WIDTH)]
        self.middle, self.bottom = height // 2, height - 1

    def paint(self, mark: str, columns: range, rows: range) -> None:
        for y in rows:
            self.rows[y][columns.start : columns.stop] = mark * len(columns)

    def put(self, unit: Written, near: Point, *, in_column: bool = False) -> None:
        """On the nearest free square: of a line from top to bottom, or of a column on the march."""
        weights = (1, ACROSS_THE_LINE) if in_column else (ACROSS_THE_LINE, 1)
        x, y = min(self.free, key=lambda at: weights[0] * abs(at[0] - near[0]) + weights[1] * abs(at[1] - near[1]))
        unit["at"] = [x, y]
        self.free.remove((x, y))

    def build(self, walls: Written, x: int, garrison: list[Written]) -> None:
        across, down = (2, ceil(len(garrison) / 2)) if garrison[1:] else (1, 1)
        top = self.middle - down // 2
        walls |= {"at": [x, top], "size": [across, down]}
        self.free = [at for at in self.free if not (x <= at[0] < x + across and top <= at[1] < top + down)]
        for company in garrison:
            company["inside"] = walls["name"]


def _stays_back(unit: Written) -> bool:
    return ROLES[unit["role"]].range > 1 or ROLES[unit["role"]].kind != "company"


def _form_line(field: _Field, units: list[Written], side: int) -> None:
    """Foot in the middle, horse on the flanks, and those who shoot behind."""
    back = 1 if side else -1
    if walls := next((unit for unit in units if unit["role"] == "Fortification"), None):
        # Foot inside could strike nobody, and would suffer in every escalade.
        archers = [unit for unit in units if "Artillery" in unit["role"]]
        field.build(walls, FRONTS[1] if side else FRONTS[0] - 1, archers[: 2 * (len(field.rows) - 2)])
    for unit in sorted(units, key=lambda unit: "Cavalry" in unit["role"]):
        if not unit.keys() & {"at", "inside"}:
            field.put(unit, (FRONTS[side] + back * _stays_back(unit), field.middle))


def _ambush(field: _Field, victims: list[Written], ambushers: list[Written]) -> None:
    """A column on the road, between two woods."""
    edges = (field.middle - 3, field.middle + 3)
    field.paint(ROAD, range(WIDTH), range(field.middle, field.middle + 1))
    field.paint(WOODS, range(3, 13), range(edges[0] + 1))
    field.paint(WOODS, range(3, 13), range(edges[1], field.bottom + 1))
    for unit in victims:
        field.put(unit, (WIDTH // 2, field.middle), in_column=True)
    for place, unit in enumerate(ambushers):
        field.put(unit, (WIDTH // 2, edges[place % 2]), in_column=True)


def set_the_field(scenario: Written, situation: Situation) -> None:
    armies = [side["units"] for side in scenario["sides"]]
    field = _Field(min(MOST_HEIGHT, max(LEAST_HEIGHT, max(map(len, armies)) + 4)))
    own = situation.side
    if situation.kind == "ambush":
        _ambush(field, armies[own], armies[1 - own])
    else:
        field.paint(WOODS, range(6, 10), range(1))
        field.paint(WOODS, range(6, 10), range(field.bottom, field.bottom + 1))
        for side, army in enumerate(armies):
            _form_line(field, army, side)
    if situation.kind == "hold out":
        before = FRONTS[own] + (-2 if own else 1)
        field.paint(DIFFICULT, range(before, before + 2), range(1, field.bottom))
    if situation.kind == "siege":  # walls alone are little help in this game, so time is on the defenders' side
        defenders = scenario["sides"][own]["name"]
        scenario["objectives"] = [{"name": "Hold until relieved", "side": defenders, "when": {"after": HOLDS_OUT_FOR}}]
    if situation.kind == "escort":
        x = 0 if own else WIDTH - 1
        scenario["places"] = [{"name": SAFETY, "from": [x, 0], "to": [x, field.bottom]}]
    scenario["map"] = ["".join(row) for row in field.rows]


# The party. Each class has its role and its power source.


CLASSES = {
    "ardent": ("leader", "psionic"), "artificer": ("leader", "arcane"), "assassin": ("striker", "shadow"),
    "avenger": ("striker", "divine"), "barbarian": ("striker", "primal"), "bard": ("leader", "arcane"),
    "battlemind": ("defender", "psionic"), "cleric": ("leader", "divine"), "druid": ("controller", "primal"),
    "fighter": ("defender", "martial"), "invoker": ("controller", "divine"), "monk": ("striker", "psionic"),
    "paladin": ("defender", "divine"), "psion": ("controller", "psionic"), "ranger": ("striker", "martial"),
    "rogue": ("striker", "martial"), "runepriest": ("leader", "divine"), "seeker": ("controller", "primal"),
    "shaman": ("leader", "primal"), "sorcerer": ("striker", "arcane"), "swordmage": ("defender", "arcane"),
    "warden": ("defender", "primal"), "warlock": ("striker", "arcane"), "warlord": ("leader", "martial"),
    "wizard": ("controller", "arcane"),
}  # fmt: skip


def _commander(pc: PlayerCharacter) -> Written:
    """With an at-will power of their role and one of their source, and the first encounter power that they may pick."""
    role, source = CLASSES[pc.calling]
    commander = CommanderSpec.model_validate({"name": pc.name, "role": role, "source": source})
    open_to_them = [power for power in catalogue().powers if may_pick(commander, power)]
    at_will = [power.name for power in open_to_them if power.usage == "at-will"]
    encounter = [power.name for power in open_to_them if power.usage == "encounter"]
    return commander.changed(powers=[at_will[0], at_will[-1], *encounter[: PICKS["encounter"]]]).written()


def join(side: Written, party: Sequence[PlayerCharacter]) -> list[str]:
    companies = [unit for unit in side["units"] if ROLES[unit["role"]].kind in ("company", "siege")]
    for company, pc in zip(companies, party, strict=False):
        company["commander"] = _commander(pc)
    return [f"There is no company left for {pc.name} to command." for pc in party[len(companies) :]]


LEVY: Levy[Spec] = Levy(
    unit=unit,
    usual_units=lambda minutes, pcs, worth: minutes / 12,
    usual_unit="A usual company",
    strength_keys=("level",),
    holds_out_for=HOLDS_OUT_FOR,
    set_the_field=set_the_field,
    classes=Classes(names=list(CLASSES), join=join, level="", command_units=True),
)
