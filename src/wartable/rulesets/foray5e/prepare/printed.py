"""Cards and stat blocks in words, for the printer and the board alike."""

from collections.abc import Sequence

from wartable.core.muster import Block
from wartable.core.words import listed, signed
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder, Trait
from wartable.rulesets.foray5e.prepare.stat_block import ABILITIES, SaveEffect, Weapon
from wartable.rulesets.foray5e.prepare.trait_words import trait_words
from wartable.rulesets.foray5e.rules.cards import Card
from wartable.rulesets.foray5e.rules.foray.commanders import commander_block, commander_cr, commander_name, written_cr
from wartable.rulesets.foray5e.rules.foray.minions import minion_block
from wartable.rulesets.foray5e.rules.foray.stat_blocks import StatBlock
from wartable.rulesets.foray5e.rules.tables import TRAITS, row

Pairs = list[tuple[str, str]]


def _stats(card: Card) -> Pairs:
    if card.type == "Fortification":
        return [("Toughness", str(card.toughness)), ("Morale bonus", signed(card.morale))]
    return [
        ("Attack", signed(card.attack)),
        ("Power", signed(card.power)),
        ("Defense", str(card.defense)),
        ("Toughness", str(card.toughness)),
        ("Morale", signed(card.morale)),
    ]


def price(card: Card) -> str:
    return "" if card.cost is None else f"{card.cost:,} gp, upkeep {card.upkeep:,}"


def order_words(order: CustomOrder) -> str:
    own = [f"{name} {signed(n)}" for name, n in (("Attack", order.attack), ("Power", order.power)) if n is not None]
    sentences = [
        "Battle magic." if order.battle_magic else "",
        f"{listed(own)}." if own else "",
        f"A Power success inflicts {order.casualties}." if order.casualties > 1 else "",
        f"Picks targets as {order.reach}." if order.reach else "",
        f"Uses a battle: {order.uses}." if order.uses else "",
        order.text,
    ]
    return " ".join(filter(None, sentences))


def _abilities(card: Card, homebrew: Sequence[Trait]) -> Pairs:
    traits = [row(name, TRAITS, homebrew) for name in card.traits]
    return [(trait.name, trait_words(trait)) for trait in traits if trait] + [
        (each.name, order_words(each)) for each in card.orders
    ]


def front(heading: str, card: Card, homebrew: Sequence[Trait]) -> Block:
    return Block(heading, [*_stats(card), ("Size", f"d{card.size}")], _abilities(card, homebrew))


def weapon_words(weapon: Weapon) -> str:
    often = {0: ", in place of the others", 1: "", 2: ", twice"}.get(weapon.count, f", {weapon.count} times")
    return f"{signed(weapon.bonus)} to hit, {str(weapon.damage).replace('-', '−')}{often}"


def effect_words(effect: SaveEffect) -> str:
    if effect.dc is None:
        parts = {"{}": effect.damage, "heals {}": effect.healing, "{} temporary HP": effect.temporary_hp}
        does = [words.format(dice) for words, dice in parts.items() if dice]
        return ", ".join([*does, *([effect.condition] if effect.condition else [])])
    damage = [f"{effect.damage} ({'half' if effect.half else 'none'} on a save)"] if effect.damage else []
    return ", ".join([f"DC {effect.dc} {effect.save}", *damage, *([effect.condition] if effect.condition else [])])


def saves_words(block: StatBlock) -> str:
    physical, mental = set(block.saves[:3]), set(block.saves[3:])
    if len(physical) == len(mental) == 1:
        return f"physical {signed(*physical)}, mental {signed(*mental)}"
    return ", ".join(f"{ability[:3]} {signed(block.save(ability))}" for ability in ABILITIES)


def stat_block(heading: str, block: StatBlock, first: Sequence[tuple[str, str]] = ()) -> Block:
    return Block(
        heading,
        [*first, ("AC", str(block.ac)), ("HP", str(block.hp)), ("Initiative", signed(block.initiative))],
        [
            *((weapon.name, weapon_words(weapon)) for weapon in block.attacks),
            *((effect.name, effect_words(effect)) for effect in block.effects),
            ("Saves", saves_words(block)),
        ],
    )


def foray_blocks(card: Card, remaining: int) -> list[Block]:
    if card.type == "Fortification":
        return []
    commander = stat_block(commander_name(card), commander_block(card), [("CR", written_cr(commander_cr(card)))])
    now, worn = minion_block(card, remaining <= card.diminished_at), minion_block(card, card.diminished_at > 0)
    minions = stat_block("Minions", now, [("Summons", f"d{card.size}")])
    later = [("Diminished", f"mental saves {signed(worn.saves[-1])}")] if worn != now else []
    return [commander, Block(minions.heading, minions.stats, [*minions.entries, *later])]
