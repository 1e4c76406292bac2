"""Troops in plain words, as unit cards."""

from collections.abc import Sequence
from math import log2

from wartable.kit import Classes, Creature, Detachment, Levy, PlayerCharacter, Situation, Troop, Written, find
from wartable.rulesets.foray5e.creatures.result import as_creature
from wartable.rulesets.foray5e.model.bestiary import challenge_ratings, creature_named
from wartable.rulesets.foray5e.model.classes import as_played, classes
from wartable.rulesets.foray5e.model.scenario import HeroSpec, Spec, UnitType
from wartable.rulesets.foray5e.model.tables import TABLES
from wartable.rulesets.foray5e.rules.monsters import die_for, usual_die, worth_of

EXPERIENCE = ("Green", "Regular", "Seasoned", "Veteran", "Elite", "Super-Elite")
EQUIPMENT = {"none": "Light", "light": "Light", "medium": "Medium", "heavy": "Heavy", "plate": "Super-Heavy"}
WALLS = {"light": ("Tower", 1), "medium": ("Tower", 2), "heavy": ("Keep", 1), "plate": ("Keep", 3)}
NEAREST_ANCESTRY = {"half elf": "Elf", "halfling": "Gnome", "half orc": "Orc", "beastman": "Gnoll"}  # or else Human
WEIGHT_A_DOUBLING = 3  # of which a die of twice the size is worth 1
LEAST_WEIGHT = -8  # such a unit is already all but helpless
WAGONS = {"attack": -4, "power": -4}


def _type_of(troop: Troop) -> UnitType:
    kind = troop.kind
    if kind.arm in ("engine", "wagons"):
        return "Siege Engine"
    if kind.arm == "horse":
        return "Flying" if kind.flies else "Cavalry"
    return "Archers" if kind.shoots else "Levies" if troop.is_rabble else "Infantry"


def _from_tables(troop: Troop) -> Written:
    ancestry = find(troop.people.name, [row.name for row in TABLES.ancestries])
    card: Written = {"ancestry": ancestry or NEAREST_ANCESTRY.get(troop.people.name, "Human"), "type": _type_of(troop)}
    if not troop.is_rabble:
        card |= {"experience": EXPERIENCE[troop.rank], "equipment": EQUIPMENT[troop.armour]}
    if troop.kind.look:  # which its ancestry does not give
        card["look"] = troop.kind.look
    if troop.kind.fearless:
        card["traits"] = ["Bred for War"]
    return card


def weight_for(size: float, die: int) -> int:
    """Measured, so that one card of twice the troops is a match for two cards. A larger die alone is far from it."""
    return max(LEAST_WEIGHT, round(WEIGHT_A_DOUBLING * log2(size) - log2(die / 6)))


def unit(spec: Spec, detachment: Detachment) -> Written:
    troop, size, die = detachment.troop, detachment.size, die_for(detachment.size)
    weight = {"weight": amount} if (amount := weight_for(size, die)) else {}
    if troop.kind.arm == "walls":
        kind, level = WALLS[troop.armour]
        return {"name": detachment.name, "type": "Fortification", "kind": kind, "level": level}
    head = {"name": detachment.name, "troops": detachment.troops}
    if troop.kind.arm == "wagons":
        return head | _from_tables(troop) | {"size": "d6"} | WAGONS
    if (creature := creature_named(spec, troop.kind.creature or None)) is None:
        return head | _from_tables(troop) | {"size": f"d{die}"} | weight
    head["creature"] = creature.name
    if troop.quality != "regular":
        head["experience"] = EXPERIENCE[troop.rank]
    if troop.kind.shoots or troop.kind.arm == "horse":
        head["type"] = _type_of(troop)
    if die != usual_die(creature, detachment.troops):
        head["size"] = f"d{die}"
    return head | weight


def usual_units(minutes: float, pcs: int, worth: float) -> float:
    """Measured: an attack takes one decision, and each PC adds their declarations and their blows in forays."""
    return minutes / (12 + 0.75 * pcs)


def set_the_field(scenario: Written, situation: Situation) -> None:
    sides = scenario["sides"]
    troops = [[unit for unit in side["units"] if unit.get("type") != "Fortification"] for side in sides]
    for side, own_troops in zip(sides, troops, strict=True):
        walls = [unit["name"] for unit in side["units"] if unit not in own_troops]
        on_foot = [unit for unit in own_troops if unit.get("type") not in ("Cavalry", "Flying", None)]
        for place, unit in enumerate(on_foot if walls else ()):
            unit["behind"] = walls[place % len(walls)]
    if situation.kind == "ambush":
        for unit in troops[situation.side]:
            unit["modifiers"] = [{"label": "Ambushed", "stat": "Morale", "amount": -2, "terrain": True}]
    # With an order for each PC, a few scouts would take the order of a regiment, and their army be the worse for them.
    if 0 < len(sides[0].get("heroes", ())) < max(map(len, troops)):
        scenario["options"] = {"orders_per_round": max(map(len, troops))}


def _hero(pc: PlayerCharacter) -> Written:
    figures = {"name": pc.name, "class": pc.calling, "level": pc.level, "ac": pc.ac, "hp": pc.hp}
    return {key: value for key, value in figures.items() if value is not None}


def join(side: Written, party: Sequence[PlayerCharacter]) -> list[str]:
    side["heroes"] = [_hero(pc) for pc in party]
    return []


def sheet(pc: PlayerCharacter) -> Creature:
    return as_creature(as_played(HeroSpec.model_validate(_hero(pc))).written(), [])


LEVY: Levy[Spec] = Levy(
    unit=unit,
    usual_units=usual_units,
    usual_unit="A d6 card",
    strength_keys=("size", "weight"),
    holds_out_for=12,
    set_the_field=set_the_field,
    creatures=lambda spec: {name: worth_of(cr) for name, cr in challenge_ratings(spec).items()},
    own_creatures="creatures",
    classes=Classes(names=list(classes()), join=join, sheet=sheet, take_ac_and_hp=True),
)
