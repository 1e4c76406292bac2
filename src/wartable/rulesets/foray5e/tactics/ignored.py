"""What the opponent and a forecast cannot take into account."""

from collections import defaultdict
from collections.abc import Iterator

from wartable.kit import find, listed
from wartable.rulesets.foray5e.model.scenario import STATS, Trait
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Hero
from wartable.rulesets.foray5e.model.tables import TRAITS, row
from wartable.rulesets.foray5e.rules.commanders import commander_block, commander_title
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import KNOWN_ABILITIES
from wartable.rulesets.foray5e.rules.foray.conditions import CONDITIONS, conditions_in
from wartable.rulesets.foray5e.tactics.foray_tactics import is_once_a_foray

# What a forecast cannot use of the party's and the commanders' stat blocks.


def _of_fighter(fighter: Fighter) -> Iterator[str]:
    block = fighter.block
    moves = [move.name for move in block.moves]
    abilities = fighter.short_rest if isinstance(fighter, Hero) else ()
    words_only = [feature.name for feature in block.features if not feature.counted]
    words_only += [name for name in abilities if not find(name, [*moves, *KNOWN_ABILITIES])]
    words_only += [
        effect.name
        for effect in block.effects
        if not (effect.damage or effect.condition or effect.healing or effect.temporary_hp)
    ]
    if words_only:
        yield f"It does not play {listed(dict.fromkeys(words_only))} for {fighter.name}, having no figures to go by."
    harms = [*block.effects, *(weapon.rider for weapon in block.attacks if weapon.rider)]
    conditions = [name for harm in harms if harm.condition for name in conditions_in(harm.condition)]
    if labels := [name for name in conditions if name not in CONDITIONS or name == "Exhaustion"]:
        yield f"It gives no effect to {listed(dict.fromkeys(labels))}, from {fighter.name}."
    if unlimited := [effect.name for effect in block.effects if is_once_a_foray(fighter, effect)]:
        yield f"With no uses or recharge entered, {fighter.name} uses {listed(unlimited)} only once a foray."
    legendary = any(move.action == "legendary action" for move in block.moves)
    if block.legendary_actions and (isinstance(fighter, Hero) or not legendary):
        yield f"It takes no legendary actions for {fighter.name}."


def ignored_in_forays(state: Battlefield) -> list[str]:
    pcs = [hero for hero in state.heroes.values() if not (hero.retainer or hero.removed)]
    sentences = [sentence for hero in pcs for sentence in _of_fighter(hero)]
    for unit in state.units.values():
        may_be_met = not unit.forayed or (state.foray and state.foray.unit == unit.name)
        if unit.card.leader and unit.remaining and may_be_met and any(hero.side != unit.side for hero in pcs):
            block = commander_block(unit.card)
            sentences += _of_fighter(Fighter(name=commander_title(unit), side=unit.side, block=block, hp=block.hp))
    if state.foray and state.options.foray_way == "own mat":
        sentences.append("It does not know how the foray stands on your own mat.")
    if own := [hero.name for hero in pcs if hero.keeps_own_hp]:
        sentences.append(f"It goes by its own count of hit points for {listed(own)}.")
    return sentences


# The rules that are only text, which the opponent and a forecast cannot apply.


def _is_only_text(trait: Trait) -> bool:
    """The text of one that has rules or adds to a stat is taken to describe them, unless it asks for a reminder."""
    does_something = trait.rules or any(getattr(trait, stat) for stat in STATS)
    return bool(trait.when or (trait.text.strip() and not does_something))


def ignored(state: Battlefield) -> list[str]:
    own = (row(trait.name, TRAITS, state.homebrew_traits) for trait in state.homebrew_traits)
    texts = {trait.name for trait in own if trait and _is_only_text(trait)}
    bearers = defaultdict(list)
    for unit in state.units.values():
        if unit.on_field or unit.in_reserve:
            traits = [name for name in unit.card.traits if name in texts]
            orders = [order.name for order in unit.card.orders if order.when or not order.attacks]
            for name in traits + orders:
                bearers[name].append(unit.name)
    of_units = [f"{name} ({listed(units)}) has text that only the GM can apply." for name, units in bearers.items()]
    return of_units + ignored_in_forays(state)
