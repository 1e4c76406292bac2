"""A lone monster's die and its hit points are two counts of the same wounds."""

from math import ceil, floor

from wartable.kit import Fate
from wartable.rulesets.foray5e.model.state import Foray, Unit
from wartable.rulesets.foray5e.rules.commanders import commander_block


def _die_at(unit: Unit, hp: int, full: int) -> int:
    return ceil(hp * unit.card.size / full)


def _after_casualties(unit: Unit, hp: int, full: int, casualties: int) -> int:
    """Each takes its share of the hit points, but never the last: only the die's last pip does that."""
    return max(1, min(full, floor(hp - casualties * full / unit.card.size)))


def hit_points_to_meet(unit: Unit) -> int:
    """Those with which a unit's commander opens a foray."""
    full = commander_block(unit.card).hp
    if not unit.card.is_lone:
        return full
    hp = full - unit.commander_wounds
    return _after_casualties(unit, hp, full, _die_at(unit, hp, full) - unit.remaining)


def keep_wounds_in_step(foray: Foray, unit: Unit, fate: Fate) -> None:
    """Whichever of the two has changed, the other follows."""
    monster, full = foray.commander, foray.commander.block.hp
    changed_in_the_foray = monster.hp != full - unit.commander_wounds
    if casualties := foray.die_shows - unit.remaining:
        monster.hp = _after_casualties(unit, monster.hp, full, casualties)
        fate.tell_numbers(unit.side, "That left {} with {} hit points.", monster.name, monster.hp)
    if changed_in_the_foray and (shows := _die_at(unit, monster.hp, full)) != unit.remaining:
        was_diminished, unit.remaining = unit.diminished, shows
        fate.tell_numbers(unit.side, "The die went to {} of {}.", shows, unit.card.size)
        if unit.diminished and not was_diminished:
            fate.tell("That left {} Diminished.", unit.name)
    foray.die_shows, unit.commander_wounds = unit.remaining, full - monster.hp
