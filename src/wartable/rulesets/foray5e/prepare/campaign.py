"""What outlasts a battle: its survivors, and a war of them."""

from collections.abc import Collection
from typing import Any, get_args

from wartable.kit import Campaigning, Dealing, Party, find
from wartable.rulesets.foray5e.model.fighters import hero_block
from wartable.rulesets.foray5e.model.figures import sides_of
from wartable.rulesets.foray5e.model.scenario import STATS, Experience, HeroSpec, Spec, StandingModifier, UnitCardSpec
from wartable.rulesets.foray5e.model.state import Battlefield, Hero, Unit
from wartable.rulesets.foray5e.rules.cards import card_of

# The scenario that a battle leaves for the next one.


def _written_up(spec: Spec, unit: Unit) -> UnitCardSpec:
    """In an older save, a unit that the GM brought in has only its card to go by."""
    own = unit.card
    keywords = UnitCardSpec(name=unit.name, type=own.type).changed(
        size=f"d{own.size}",
        ancestry=own.ancestry,
        experience=own.experience,
        equipment=own.equipment,
        orders=[order.name for order in own.orders] or None,
        commander=own.commander and own.commander.written(),
        notes=own.notes or None,
        force=unit.force,
    )
    born_with = card_of(spec, keywords).traits
    keywords = keywords.changed(traits=[trait for trait in own.traits if trait not in born_with] or None)
    from_tables = own.ancestry and (own.type == "Levies" or (own.experience and own.equipment))
    usual = card_of(spec, keywords)
    stats = ("toughness", "morale") if own.type == "Fortification" else STATS
    typed = {stat: getattr(own, stat) for stat in stats}
    typed = {stat: value for stat, value in typed.items() if not from_tables or value != getattr(usual, stat)}
    written = keywords.changed(**typed)
    return written if card_of(spec, written).cost == own.cost else written.changed(cost=own.cost)


def _veteran(spec: Spec, written: UnitCardSpec, unit: Unit, wounds: bool, alive: Collection[str]) -> dict[str, Any]:
    """The ground is left behind, and a slain commander is succeeded by a plain one."""
    hurt = wounds and unit.remaining < min(unit.card.size, card_of(spec, written).size)
    fields: dict[str, Any] = {"commander": None} if unit.commander_slain else {}
    fields["modifiers"] = [modifier.written() for modifier in written.modifiers if not modifier.terrain] or None
    fields["behind"] = unit.behind if unit.behind in alive else None
    return written.changed(arrives=None, remaining=unit.remaining if hurt else None, **fields).written()


def _hero(written: HeroSpec, hero: Hero, wounds: bool, alive: list[str]) -> dict[str, Any]:
    gone = ("remaining", "hit_dice", "spent", "leads")
    fields = {key: value for key, value in written.written().items() if key not in gone}
    if (lead := written.leads) and all(find(name, alive) for name in (lead.unit, lead.target) if name):
        fields["leads"] = lead.written()
    if wounds:
        if hero.hp < min(hero.block.hp, hero_block(written).hp):
            fields["remaining"] = hero.hp
        if hero.hit_dice < (written.level or 1):
            fields["hit_dice"] = hero.hit_dice
        if hero.spent:
            fields["spent"] = list(hero.spent)
    return fields


def survivors(spec: Spec, state: Battlefield, wounds: bool) -> Spec:
    written = spec.units_by_name()
    alive = {name: unit for name, unit in state.units.items() if unit.remaining}
    armies: tuple[list[dict[str, Any]], list[dict[str, Any]]] = ([], [])
    for name, unit in alive.items():
        armies[unit.side].append(_veteran(spec, written.get(name) or _written_up(spec, unit), unit, wounds, alive))
    sides = []
    for side in spec.sides:
        fields = side.written()
        if side.heroes:
            staying = [hero for hero in side.heroes if not state.heroes[hero.name].removed]
            fields["heroes"] = [_hero(hero, state.heroes[hero.name], wounds, list(alive)) for hero in staying]
        if side.for_hire:
            fields["for_hire"] = [
                (unit if find(unit.behind or "", alive) else unit.changed(behind=None)).written()
                for unit in side.for_hire
            ]
        sides.append(fields)
    return spec.changed(sides=sides).with_armies(armies)


# A war of unit cards: casualty dice fill up again, experience is earned, and the party rests and levels up.


UNPAID = StandingModifier(label="Unpaid", stat="Morale", amount=-2)
HIGHEST_LEVEL = 20


def strength(spec: Spec, unit: UnitCardSpec) -> tuple[int, int]:
    size = card_of(spec, unit).size
    return unit.remaining or size, size


def at_strength(spec: Spec, unit: UnitCardSpec, remaining: int) -> UnitCardSpec:
    return unit.changed(remaining=remaining if remaining < card_of(spec, unit).size else None)


def lose_heart(spec: Spec, unit: UnitCardSpec) -> UnitCardSpec:
    return unit.changed(modifiers=[modifier.written() for modifier in (*unit.modifiers, UNPAID)])


def promotion(spec: Spec, unit: UnitCardSpec) -> Dealing[UnitCardSpec] | None:
    """A stat that was typed rises by as much as the tables give for the step."""
    ladder = get_args(Experience)
    if unit.type in ("Levies", "Fortification") or unit.experience in (None, ladder[-1]):
        return None
    experience = ladder[ladder.index(unit.experience) + 1]
    untyped = unit.changed(**dict.fromkeys((*STATS, "cost")))
    before, after = card_of(spec, untyped), card_of(spec, untyped.changed(experience=experience))
    raised = {
        key: typed + getattr(after, key) - getattr(before, key)
        for key in (*STATS, "cost")
        if (typed := getattr(unit, key)) is not None
    }
    promoted = unit.changed(experience=experience, **raised)
    return Dealing(f"Promote to {experience}", f"is promoted to {experience}", promoted)


def rest(hero: HeroSpec) -> HeroSpec:
    return hero.changed(remaining=None, hit_dice=None, spent=None)


def level_up(hero: HeroSpec) -> Dealing[Any] | None:
    """Hit points that were typed rise by the fixed amount for the hit die."""
    if hero.level in (None, HIGHEST_LEVEL):
        return None
    level = (hero.level or 0) + 1
    gained = max(1, sides_of(hero.hit_die) // 2 + 1 + hero.constitution_modifier)
    levelled = hero.changed(level=level, hp=hero.hp and hero.hp + gained)
    done = f"reaches level {level}" + (f", with {levelled.hp} hit points" if levelled.hp else "")
    return Dealing[Any](f"Level up to {level}", done, levelled)


CAMPAIGNING: Campaigning[Spec, UnitCardSpec, Battlefield] = Campaigning(
    postings=("behind", "leads"),
    one_battle_only=[("options", "round_limit")],
    strength=strength,
    at_strength=at_strength,
    is_troops=lambda unit: unit.type != "Fortification",
    lose_heart=lose_heart,
    promotion=promotion,
    party=Party(key="heroes", hero_type=HeroSpec, rest=rest, level_up=level_up),
)
