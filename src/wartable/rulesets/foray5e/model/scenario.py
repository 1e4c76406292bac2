"""The fields of a scenario file."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from wartable.kit import AsTyped, Count, Keyword, Model, Money, Name, Path, ScenarioSpec, SideSpec, UnitSpec, find
from wartable.rulesets.foray5e.model.figures import (
    Bonus,
    Few,
    Recharge,
    Rounds,
    Score,
    Several,
    Size,
    Stat,
    Text,
    as_die,
)
from wartable.rulesets.foray5e.model.stat_block import CharacterSpec, CommanderSpec, CreatureSpec, Slots
from wartable.rulesets.foray5e.model.trait_rule import RollOrMoment, TraitRule

UnitType = Literal["Levies", "Infantry", "Archers", "Cavalry", "Flying", "Siege Engine", "Fortification"]
Experience = Literal["Green", "Regular", "Seasoned", "Veteran", "Elite", "Super-Elite"]
Equipment = Literal["Light", "Medium", "Heavy", "Super-Heavy"]
Effect = Literal["lead from the front", "surgical strike", "master strategist", "bolster", "threatening yell"]
Edge = Literal["advantage", "disadvantage"]
HeroClass = Literal[
    "barbarian", "bard", "cleric", "druid", "fighter", "monk",
    "paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard",
]  # fmt: skip
Way = Literal["tracked", "own mat", "at once"]

STATS = ("attack", "power", "defense", "toughness", "morale")
EFFECTS: tuple[Effect, ...] = get_args(Effect)

Reminder = Annotated[RollOrMoment, Keyword("roll or moment")]
_REMINDER = "The roll or moment at which the log reminds the GM of the text."


Percent = Annotated[int, Field(ge=25, le=400), AsTyped]


class Adds(Model):
    """A row of one of the tables that a card is added up from."""

    name: Name
    attack: Bonus = Field(0, description="Added to Attack.")
    power: Bonus = Field(0, description="Added to Power.")
    defense: Bonus = Field(0, description="Added to Defense.")
    toughness: Bonus = Field(0, description="Added to Toughness.")
    morale: Bonus = Field(0, description="Added to Morale.")


class Ancestry(Adds):
    traits: list[Name] = Field([], max_length=30, description="The traits that all its units have.")


class Trait(Adds):
    cost: Count = Field(0, description="Added to a unit's cost.")
    rules: list[TraitRule] | None = Field(
        None, max_length=10, description="What it does. Left out, a trait with a built-in name keeps that one's rules."
    )
    text: Text = Field("", description="What else the card says. The GM applies it.")
    when: Reminder | None = Field(None, description=_REMINDER)


class CustomOrder(Model):
    name: Name
    text: Text = Field("", description="What the card says.")
    when: Reminder | None = Field(None, description=_REMINDER)
    attack: Bonus | None = Field(None, description="Its own Attack. With neither this nor Power, the GM applies it.")
    power: Bonus | None = Field(None, description="Its own Power.")
    casualties: Several = Field(1, description="What a Power success costs the target.")
    battle_magic: bool = Field(True, description="Stalwart resists it, and it stops Regenerate.")
    reach: Annotated[UnitType, Keyword("type")] | None = Field(
        None, description="It picks targets as this type of unit does, in place of the unit's own."
    )
    targets: Several = Field(1, description="How many enemy units it attacks, each with its own rolls.")
    recharge: Recharge | None = Field(
        None, description="Once used, it is back when a d6 shows this or more at the start of a round."
    )
    uses: Several | None = Field(None, description="How often a unit can use it in a battle, if there is a limit.")
    cost: Count = Field(0, description="Added to a unit's cost.")

    @property
    def attacks(self) -> bool:
        return self.attack is not None or self.power is not None


class StandingModifier(Model):
    label: Name = Field(description="Why it applies, such as 'Marsh'.")
    stat: Annotated[Stat, Keyword("stat")]
    amount: Bonus = 0
    edge: Annotated[Edge, Keyword("edge")] | None = Field(None, description="For Attack, Power or Morale checks.")
    terrain: bool = Field(False, description="Amphibious units ignore a penalty from terrain.")


class Lead(Model):
    unit: Name = Field(description="The unit that is led.")
    effect: Annotated[Effect, Keyword("effect")]
    target: Name | None = Field(None, description="The enemy unit, for a threatening yell.")


class HeroSpec(CharacterSpec):
    class_: Annotated[HeroClass, Keyword("class")] | None = Field(
        None, alias="class", description="With the level, it gives whatever is left out."
    )
    retainer: bool = Field(False, description="A retainer leads for +1, and makes no forays.")
    leads: Lead | None = Field(None, description="The declaration that stands when the battle opens.")
    remaining: Count | None = Field(None, description="Hit points left, to start wounded.")
    hit_dice: Few | None = Field(None, description="Hit dice left, if some are spent.")
    spent: list[Name] = Field([], max_length=20, description="Those of them that start spent.")
    slots_left: Slots = Field([], description="Spell slots left, from level 1 up, if some are spent.")
    notes: str = Field("", description="For the GM alone.")


class UnitCardSpec(UnitSpec):
    creature: Name | None = Field(None, description="A monster of the bestiary, or your own, that it is made of.")
    ancestry: Name | None = None
    experience: Annotated[Experience, Keyword("experience")] | None = Field(None, description="Levies have none.")
    equipment: Annotated[Equipment, Keyword("equipment")] | None = Field(None, description="Levies have none.")
    type: Annotated[UnitType, Keyword("type")] | None = Field(None, description="Only a creature can do without one.")
    size: Annotated[Size, Keyword("size"), BeforeValidator(as_die)] | None = Field(
        None, description="Its casualty die."
    )
    remaining: Several | None = Field(None, description="What its die shows, to start hurt.")
    weight: Annotated[int, Field(ge=-30, le=60), AsTyped] = Field(
        0, description="Added to Attack, Power, Defense and Toughness, for more or fewer troops than a die can show."
    )
    attack: Bonus | None = Field(None, description="Replaces the total from the tables.")
    power: Bonus | None = Field(None, description="Replaces the total from the tables.")
    defense: Score | None = Field(None, description="Replaces the total from the tables.")
    toughness: Score | None = Field(None, description="Replaces the total from the tables.")
    morale: Bonus | None = Field(None, description="Replaces the total from the tables.")
    cost: Money | None = Field(None, description="Replaces the computed cost.")
    traits: list[Name] = Field([], max_length=30, description="Besides those of its ancestry.")
    orders: list[Name] = Field([], max_length=10, description="The scenario's custom orders that it can be given.")
    kind: Annotated[Literal["Keep", "Tower", "Temple"], Keyword("kind")] | None = Field(
        None, description="For a fortification."
    )
    level: Annotated[int, Field(ge=1, le=5), AsTyped] | None = Field(None, description="For a fortification: 1 to 5.")
    commander: CommanderSpec | None = Field(None, description="Who the party meets on a foray.")
    modifiers: list[StandingModifier] = Field([], max_length=20, description="Such as those of the ground it holds.")
    behind: Name | None = Field(None, description="A fortification of its side, which gives it cover while it stands.")


class Side(SideSpec[UnitCardSpec]):
    heroes: list[HeroSpec] = Field([], max_length=30, description="Player characters and retainers.")
    traits: list[Name] = Field([], max_length=30, description="House rules that all its troops have, at no cost.")

    @property
    def fortifications(self) -> list[str]:
        return [unit.name for unit in self.units if unit.type == "Fortification"]


class Options(Model):
    turn_order: Annotated[Literal["alternate", "free"], Keyword("turn order")] = Field(
        "alternate", description="With 'free', the GM says which side gives each order."
    )
    orders_per_round: Rounds | None = Field(None, description="For each side. Left out, one for each PC.")
    morale_chain: bool = Field(False, description="A casualty from a failed Morale check forces another check.")
    cavalry_rests: bool = Field(True, description="Cavalry that is not engaged cannot attack two rounds running.")
    foray_pace: Annotated[Literal["round", "whole"], Keyword("foray pace")] = Field(
        "round", description="With 'whole', a foray is fought to its end in one round of the battle."
    )
    foray_way: Annotated[Way, Keyword("way")] = Field(
        "tracked", description="Forays are tracked by Wartable, fought on your own mat, or settled at once."
    )
    count_minions: bool = Field(False, description="On your own mat, Wartable keeps count of the minions.")
    legendary_by_opponent: bool = Field(False, description="The opponent takes legendary actions, without asking.")
    death_saves: bool = Field(True, description="A PC who falls in a tracked foray rolls death saves.")
    party_strength: Percent = Field(
        100, description="In percent: the party's damage and healing in forecasts and automatic play."
    )
    minion_cap: Annotated[Literal["size", "remaining"], Keyword("minion cap")] = Field(
        "size", description="The most minions in play: the unit's full die, or what it shows now."
    )
    levies_disband_at_once: bool = Field(True, description="Levies disband with their commander, even above half.")
    victory_rush: bool = Field(False, description="Winning a foray lets PCs spend hit dice and recharge an ability.")
    victory: Annotated[Literal["units", "infantry"], Keyword("victory")] = Field(
        "units", description="A side loses with its last unit, or with its last infantry."
    )
    critical_on: Annotated[int, Field(ge=2, le=20), AsTyped] = Field(
        20, description="A unit's natural roll of this or more on Attack is a critical hit."
    )
    morale_dc: Score = Field(15, description="For a Diminished unit that suffers a Power success.")
    rally_dc: Score = Field(15, description="For a unit that would drop to 0.")
    disengage_dc: Score = Field(13, description="For cavalry that breaks away.")
    round_limit: Rounds = Field(100, description="The battle is a draw after this round.")


class Spec(ScenarioSpec[Side]):
    options: Options = Options()
    ancestries: list[Ancestry] = Field([], max_length=200, description="Your own ancestries.")
    traits: list[Trait] = Field([], max_length=200, description="Your own traits.")
    orders: list[CustomOrder] = Field([], max_length=200, description="Custom orders, such as battle magic.")
    creatures: list[CreatureSpec] = Field([], max_length=200, description="Your own monsters, to make units of.")

    def names(self) -> Iterator[tuple[Path, str]]:
        yield from super().names()
        for number, side in enumerate(self.sides):
            for place, hero in enumerate(side.heroes):
                yield ("sides", number, "heroes", place, "name"), hero.name

    def character_names(self) -> Iterator[str]:
        yield from super().character_names()
        for side in self.sides:
            for unit in side.units:
                if unit.type != "Fortification" and unit.commander and unit.commander.name:
                    yield unit.commander.name

    def time_limit(self) -> int:
        return self.options.round_limit

    def traits_of_side(self, unit: UnitCardSpec) -> list[str]:
        """Those that a unit has from the side that it is on."""
        for side in self.sides:
            if side.traits and any(each.name == unit.name for each in (*side.units, *side.for_hire)):
                return side.traits
        return []

    def custom_order(self, name: str) -> CustomOrder | None:
        return next((order for order in self.orders if find(name, [order.name])), None)
