"""Spells and powers that need no attack roll, and the auras and zones that some of them leave."""

from wartable.kit import Dice, Fate, Total, counted, find, listed, named
from wartable.rulesets.foray5e.model.foray_orders import ForceSave, Use
from wartable.rulesets.foray5e.model.stat_block import SaveEffect
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, Hero, Zone
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import has_the_turn, take, why_not_take
from wartable.rulesets.foray5e.rules.foray.conditions import is_charmed_by, why_misspelt
from wartable.rulesets.foray5e.rules.foray.damage import harm_minions, harm_one, needs_concentration
from wartable.rulesets.foray5e.rules.foray.durations import concentrate
from wartable.rulesets.foray5e.rules.foray.fighters import at_strength, fighters, why_not_target
from wartable.rulesets.foray5e.rules.foray.hit_points import DAMAGE, HEALING, TEMPORARY, give_temporary, restore
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS, each_minion

ALL_MINIONS = 20


def is_harmful(effect: SaveEffect) -> bool:
    return effect.damage is not None or effect.dc is not None or not is_helpful(effect)


def is_helpful(effect: SaveEffect) -> bool:
    unseen = effect.condition is not None and find(effect.condition, ["Invisible"])
    return bool(effect.healing or effect.temporary_hp or unseen)


def aimed(effect: SaveEffect, foray: Foray, targets: list[Fighter], minions: int = ALL_MINIONS) -> ForceSave | Use:
    names = [target.name for target in targets if target is not foray.minions]
    caught = minions if len(names) < len(targets) else 0
    if effect.dc is None:
        return Use(effect.name, names, caught)
    return ForceSave(effect.dc, effect.name, effect.save, names, caught, effect.damage, effect.half, effect.condition)


def entered(fighter: Fighter, name: str) -> SaveEffect | None:
    effects = {effect.name: effect for effect in fighter.block.effects}
    return effects.get(name) or effects.get(find(name, effects) or "")


def effect_of(fighter: Fighter, order: ForceSave | Use) -> SaveEffect | None:
    """As it was entered, with whatever the order changes."""
    if isinstance(order, Use):
        return entered(fighter, order.name)
    effect = entered(fighter, order.name) or SaveEffect(name=order.name)
    always = {key: getattr(order, key) for key in ("dc", "save", "damage", "half", "condition")}
    optional = {key: getattr(order, key) for key in ("damage_type", "ends", "damage_ends", "concentration", "lasts")}
    return effect.model_copy(update=always | {key: value for key, value in optional.items() if value is not None})


def zone_of(foray: Foray, fighter: Fighter, name: str) -> Zone | None:
    return next((zone for zone in foray.zones if (zone.source, zone.effect.name) == (fighter.name, name)), None)


def _aimed_at(state: Battlefield, foray: Foray, order: ForceSave | Use) -> list[Fighter]:
    present = fighters(state, foray)
    return [named("fighter", name, present) for name in order.targets]


def _caught(state: Battlefield, foray: Foray, order: ForceSave | Use) -> tuple[list[Fighter], int]:
    """The named targets, each once, and how many minions. Naming the minions without a number catches them all."""
    targets = {target.name: target for target in _aimed_at(state, foray, order)}
    minions_named = targets.pop(MINIONS, None)
    return list(targets.values()), order.minions or (ALL_MINIONS if minions_named else 0)


def why_not_effect(
    state: Battlefield, foray: Foray, fighter: Fighter, effect: SaveEffect, order: ForceSave | Use
) -> str | None:
    as_entered = entered(fighter, effect.name)
    is_typed_now = effect.condition and not (as_entered and as_entered.condition == effect.condition)
    if is_typed_now and (reason := why_misspelt(str(effect.condition))):
        return reason
    for target in _aimed_at(state, foray, order):
        revives = effect.healing and isinstance(target, Hero) and not target.dead
        if not revives and (reason := why_not_target(state, target)):
            return reason
        if is_harmful(effect) and is_charmed_by(fighter, target):
            return f"{fighter.name} is Charmed by {target.name}."
    if zone_of(foray, fighter, effect.name):
        return None
    targets, minions = _caught(state, foray, order)
    if not targets and not (minions and foray.minions.hp):
        return "Choose at least one target."
    return why_not_take(state, foray, fighter, effect, order.slot)


def _strike(state: Battlefield, foray: Foray, fighter: Fighter, zone: Zone, automatic: bool | None, fate: Fate) -> None:
    present = fighters(state, foray)
    targets = [present[name] for name in zone.targets if name in present]
    targets = [target for target in targets if not (isinstance(target, Hero) and target.dead)]
    effect, minions = zone.effect, each_minion(foray)[: zone.minions]
    caught = [*targets, foray.minions] if minions else targets

    def roll(kind: Total, dice: Dice | None) -> int:
        if dice is None or not caught:
            return 0
        rolled = fate.total(kind, fighter, dice, target=caught[0] if len(caught) == 1 else None)
        return at_strength(state, fighter, rolled, automatic, fate)

    damage, healing = roll(DAMAGE, effect.damage), roll(HEALING, effect.healing)
    temporary = roll(TEMPORARY, effect.temporary_hp)
    for target in targets:
        harm_one(state, fighter, effect.name, effect, damage, target, fate)
        if effect.healing:
            restore(target, healing, fate)
        if effect.temporary_hp:
            give_temporary(target, temporary, fate)
    if minions and (effect.healing or effect.temporary_hp):
        fate.tell("A minion has only ever 1 hit point.")
    if minions and (effect.condition or is_harmful(effect)):
        harm_minions(state, foray, fighter, effect.name, effect, damage, minions, fate)


def who_is_in(zone: Zone) -> str:
    minions = [f"up to {counted(zone.minions, 'minion')}"] if zone.minions else []
    return listed([*zone.targets, *minions]) or "nobody"


def use_effect(
    state: Battlefield, foray: Foray, fighter: Fighter, effect: SaveEffect, order: ForceSave | Use, fate: Fate
) -> None:
    """Using an aura or a zone that is already there only changes who is in it."""
    targets, minions = _caught(state, foray, order)
    zone = Zone(fighter.name, effect, [target.name for target in targets], minions)
    if standing := zone_of(foray, fighter, effect.name):
        standing.targets, standing.minions = zone.targets, zone.minions
        fate.tell("{}’s {} now caught {}.", fighter.name, effect.name, who_is_in(zone))
        return
    fate.tell("{} used {}.", fighter.name, effect.name)
    zone.effect = take(foray, fighter, effect, order.slot, has_the_turn(state, foray, fighter), fate)
    if effect.name not in fighter.effects_used:
        fighter.effects_used.append(effect.name)
    if needs_concentration(effect):
        concentrate(state, fighter, effect.name, fate)
    if effect.lasts:
        foray.zones.append(zone)
    _strike(state, foray, fighter, zone, order.automatic, fate)


def strike_again(state: Battlefield, foray: Foray, fighter: Fighter, fate: Fate) -> None:
    """At the start of its user's turn. An aura goes out when they fall, and a zone stays."""
    for zone in [zone for zone in foray.zones if zone.source == fighter.name]:
        if zone.effect.lasts == "aura" and not fighter.hp:
            foray.zones.remove(zone)
            fate.tell("{}’s {} ended.", fighter.name, zone.effect.name)
        elif zone in foray.zones:  # the last one may have broken their concentration
            fate.tell("{}’s {} went on.", fighter.name, zone.effect.name)
            _strike(state, foray, fighter, zone, None, fate)
