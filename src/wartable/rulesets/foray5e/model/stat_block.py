"""The fields of a stat block: a commander's, or the fighting part of a hero."""

import re
from collections import Counter
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from wartable.kit import AsTyped, Dice, Identity, Keyword, Model, Name, PictureName
from wartable.rulesets.foray5e.model.figures import (
    Bonus,
    Challenge,
    Die,
    Few,
    HitPoints,
    Recharge,
    Score,
    Several,
    Text,
    sides_of,
)

Ability = Literal["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]
DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
Ending = Literal[
    "never", "source's next turn", "target's next turn", "start of source's next turn", "start of target's next turn",
    "save", "concentration",
]  # fmt: skip
ActionType = Literal["action", "bonus action", "legendary action", "free"]
Shape = Literal["sphere", "cone", "cube", "line", "cylinder", "emanation"]

ABILITIES: tuple[Ability, ...] = get_args(Ability)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
SHAPES: tuple[Shape, ...] = get_args(Shape)
UNNAMED_ATTACK = "Attack"

TypeOfDamage = Annotated[DamageType, Keyword("damage type")]
SpellLevel = Annotated[int, Field(ge=0, le=9), AsTyped]
Slots = Annotated[list[Annotated[Few, BeforeValidator(lambda typed: 0 if typed == "" else typed)]], Field(max_length=9)]
TypesOfDamage = Annotated[list[TypeOfDamage], Field(max_length=len(DAMAGE_TYPES))]


class Harm(Model):
    """Damage, a condition or both, which a save may lessen."""

    save: Annotated[Ability, Keyword("save")] = "Dexterity"
    dc: Score | None = Field(None, description="Left out, there is no save.")
    damage: Dice | None = Field(None, description="Such as 8d6.")
    damage_type: TypeOfDamage | None = None
    half: bool = Field(True, description="A target that saves takes half damage, rather than none.")
    condition: Name | None = Field(None, description="What a target that fails is left with.")
    ends: Annotated[Ending, Keyword("ending")] = Field(
        "never", description="With that turn or at its start, on a save after each turn, or with concentration."
    )
    damage_ends: bool = Field(False, description="The condition also ends when its bearer takes damage.")


class Rider(Harm):
    """What a hit does besides its own damage."""


class Usable(Model):
    """When an attack or an effect can be used, and how often."""

    action: Annotated[ActionType, Keyword("action")] = Field(
        "action", description="What it takes. A free one comes on top of the turn's attacks."
    )
    cost: Several = Field(1, description="How many legendary actions it takes, if it is one.")
    recharge: Recharge | None = Field(
        None, description="The lowest roll of a d6 that brings it back: 5 for Recharge 5-6."
    )
    uses: Several | None = Field(None, description="How often it can be used in a battle, if there is a limit.")
    spell_level: SpellLevel | None = Field(
        None, description="If it is a spell: 0 for a cantrip. An SRD spell is known by its name."
    )
    per_level: Dice | None = Field(None, description="What a spell gains for each level of a higher slot.")
    at_will: bool = Field(False, description="It spends no spell slot, and never runs out.")


class Weapon(Usable):
    name: Name = UNNAMED_ATTACK
    bonus: Bonus = Field(description="Added to the attack roll.")
    damage: Dice = Field(description="All that a plain hit deals, such as 2d6+3.")
    count: Few = Field(
        1,
        description="How many it makes a turn. 0 for one that is made in place of the others, "
        "and for a bonus or legendary action, which is one attack.",
    )
    damage_type: TypeOfDamage | None = None
    extra_damage: Dice | None = Field(None, description="The part of its damage that is of a second type.")
    extra_type: TypeOfDamage | None = Field(None, description="That second type.")
    magical: bool = Field(False, description="It overcomes resistance and immunity to nonmagical attacks.")
    rider: Rider | None = Field(None, description="A save, or a condition, that comes with a hit.")

    @property
    def main_damage(self) -> Dice:
        """The part of its damage that is of the first type."""
        if self.extra_damage is None:
            return self.damage
        sides = Counter(self.damage.sides) - Counter(self.extra_damage.sides)
        return Dice(tuple(sides.elements()), self.damage.bonus - self.extra_damage.bonus)

    @property
    def extra_is_part_of_damage(self) -> bool:
        return self.extra_damage is not None and Counter(self.extra_damage.sides) <= Counter(self.damage.sides)


class SaveEffect(Usable, Harm):
    """A spell or power that needs no attack roll."""

    name: Name
    concentration: bool = Field(False, description="It lasts only while its user concentrates.")
    targets: Several | None = Field(None, description="How many creatures it picks, if it has no area.")
    area: Annotated[int, Field(ge=1, le=9999), AsTyped] | None = Field(
        None, description="In feet: a sphere's radius, a cube's side, or the length of a cone or line."
    )
    shape: Annotated[Shape, Keyword("shape")] = "sphere"
    lasts: Annotated[Literal["aura", "zone"], Keyword("lasting effect")] | None = Field(
        None, description="It strikes again each round: an aura around its user, or a zone where it was put."
    )
    healing: Dice | None = Field(None, description="Hit points that each target regains.")
    temporary_hp: Dice | None = Field(None, description="Temporary hit points that each target gains.")


class Feature(Model):
    """Something that the GM applies."""

    name: Name
    text: Text = ""
    counted: bool = Field(False, description="Its figures are already in the stat block, so nobody adds them.")

    @property
    def legendary_cost(self) -> int:
        """Its name says if it is a legendary action, as in "Wing Attack (Costs 2 Actions) (Legendary Action)"."""
        if cost := re.search(r"\bcosts ([1-9]) actions?\b", self.name, re.IGNORECASE):
            return int(cost[1])
        return int(bool(re.search(r"\(legendary( action)?\)", self.name, re.IGNORECASE)))


class Saves(Model):
    strength: Bonus | None = None
    dexterity: Bonus | None = None
    constitution: Bonus | None = None
    intelligence: Bonus | None = None
    wisdom: Bonus | None = None
    charisma: Bonus | None = None


class FighterSpec(Model):
    """Whatever is left out of a stat block follows from the CR or the level."""

    name: Name | None = None
    id: Identity = None
    picture: PictureName = None
    creature_type: Name | None = Field(None, description="Such as humanoid or undead.")
    flies: bool = Field(False, description="It has a flying speed, so a card that is made of it is Flying.")
    ac: Score | None = Field(None, description="Armor Class.")
    hp: HitPoints | None = Field(None, description="Hit point maximum.")
    initiative: Bonus | None = Field(None, description="Initiative bonus.")
    saves: Saves | None = Field(None, description="Saving throw bonuses.")
    attacks: list[Weapon] = Field([], max_length=20)
    effects: list[SaveEffect] = Field([], max_length=20, description="Spells and powers that need no attack roll.")
    slots: Slots = Field([], description="Spell slots, from level 1 up.")
    resistances: TypesOfDamage = Field([], description="Damage types that it takes half of.")
    immunities: TypesOfDamage = Field([], description="Damage types that it takes none of.")
    vulnerabilities: TypesOfDamage = Field([], description="Damage types that it takes double of.")
    nonmagical_resistances: TypesOfDamage = Field([], description="Those that it resists from nonmagical attacks.")
    nonmagical_immunities: TypesOfDamage = Field([], description="Those that it ignores from nonmagical attacks.")
    condition_immunities: list[Name] = Field([], max_length=20, description="Conditions that it cannot be given.")
    regeneration: HitPoints | None = Field(None, description="Hit points regained at the start of its turn.")
    regeneration_stopped_by: TypesOfDamage = Field([], description="Damage types that stop that for a turn.")
    legendary_actions: Few = Field(0, description="How many it has a round.")
    legendary_resistance: Few = Field(0, description="How many failed saves it can turn into successes.")
    features: list[Feature] = Field([], max_length=60, description="Whatever else it has, for the GM to apply.")


class CommanderSpec(FighterSpec):
    cr: Challenge | None = Field(
        None, description="Challenge rating. Left out, it follows the unit's experience and size."
    )


class CreatureSpec(CommanderSpec):
    """What a unit can be made of."""

    name: Name
    cr: Challenge = Field(description="Challenge rating.")


class CharacterSpec(FighterSpec):
    """The part of a hero that is on their character sheet."""

    name: Name
    level: Several | None = Field(None, description="A player character needs one.")
    hit_die: Die | None = Field(None, description="Left out, that of the class, or else a d8.")
    constitution_modifier: Bonus = 2
    short_rest: list[Name] = Field([], max_length=20, description="Abilities that recharge on a short rest.")
    pact_magic: bool = Field(
        False, description="Its slots are a warlock's, which a short rest restores. So are any that skip level 1."
    )

    @property
    def hit_die_sides(self) -> int:
        return sides_of(self.hit_die or "d8")

    @property
    def is_warlock(self) -> bool:
        return self.pact_magic or (any(self.slots) and not self.slots[0])
