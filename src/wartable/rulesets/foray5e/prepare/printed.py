"""Cards, traits and stat blocks in words, for the printer and the board alike."""

from collections.abc import Sequence

from wartable.kit import Block, PrintedCard, listed, signed, with_full_stop
from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.classes import as_played
from wartable.rulesets.foray5e.model.fighters import StatBlock, hero_block
from wartable.rulesets.foray5e.model.scenario import CustomOrder, HeroSpec, Trait
from wartable.rulesets.foray5e.model.spells import slots_in_words
from wartable.rulesets.foray5e.model.stat_block import ABILITIES, SaveEffect, Weapon
from wartable.rulesets.foray5e.model.tables import TRAITS, row
from wartable.rulesets.foray5e.model.trait_rule import Does, TraitRule, When
from wartable.rulesets.foray5e.rules.commanders import commander_block, commander_cr, commander_name, written_cr
from wartable.rulesets.foray5e.rules.foray.minions import minion_block

# A trait's rules in words, as its card has them.


_DOES: dict[Does, str] = {
    "add": "it has {bonus} {stat}",
    "advantage": "it has advantage on {stat}",
    "disadvantage": "it has disadvantage on {stat}",
    "no disadvantage": "it never has disadvantage on {stat}",
    "hinder": "{stat} checks on it have disadvantage",
    "critical": "its Attack is a critical hit on a natural {amount} or more",
    "inflict": "each Power success inflicts {amount}",
    "skip Power": "it rolls no Power: a hit inflicts {amount}, or 1d6 on a fortification",
    "attack": "it attacks that enemy at once",
    "exhaust": "that enemy is exhausted",
    "recover": "it regains {amount}",
    "repel": "an enemy loses its order to attack it",
    "pass Morale": "it passes every Morale check",
    "pass instead": "it passes a Morale check that it has failed",
    "reach": "it can attack any {against} unit",
    "sap": "as its order, it can sap a fortification, for advantage on Power against it from then on",
    "ignore terrain": "it ignores penalties from terrain",
    "ignore fear": "it ignores fear, such as that of Horrify and Undead",
    "never Diminished": "it is never Diminished",
}
WHEN: dict[When, str] = {
    "hurts": "when it hurts an enemy",
    "diminishes": "when it makes an enemy Diminished",
    "destroys": "when it destroys an enemy",
    "misses": "when it misses an enemy",
    "is hurt": "when an enemy hurts it",
    "round begins": "when a round begins",
    "refreshes": "when its side refreshes",
    "ordered": "as its order",
}
_AGAINST = {
    "raw troops": "levies and Green or Regular units",
    "units already attacked": "a unit that has already been attacked this round",
    "weaker units": "a unit whose die shows less",
    "stronger units": "a unit whose die shows more",
}


def _how_often(uses: int, per: str) -> str:
    return {1: "once", 2: "twice"}.get(uses, f"{uses} times") + f" a {per}"


def rule_words(rule: TraitRule) -> str:
    effect = _DOES[rule.does].format(
        bonus=signed(rule.amount or 0), amount=rule.amount, stat=rule.stat, against=rule.against
    )
    if rule.does == "reach" and rule.against == "Fortification":
        effect = "it can attack fortifications"
    clauses = [
        _how_often(rule.uses, rule.per) if rule.uses else "",
        f"while {rule.while_}" if rule.while_ else "",
        f"against {_AGAINST.get(rule.against, rule.against)}" if rule.against and rule.does != "reach" else "",
        WHEN[rule.when] if rule.when else "",
        effect,
    ]
    if rule.dc is not None:
        clauses.append(f"{'until it once' if rule.does == 'repel' else 'unless it'} passes Morale DC {rule.dc}")
    if rule.until_burned:
        clauses.append("until battle magic hurts it")
    sentence = ", ".join(filter(None, clauses))
    return f"{sentence[0].upper()}{sentence[1:]}."


def trait_words(trait: Trait) -> str:
    if not trait.rules:
        return trait.text
    own_words = [with_full_stop(trait.text)] if trait.text.strip() else []
    return " ".join([*map(rule_words, trait.rules), *own_words])


# Cards and stat blocks.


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
        f"It attacks up to {order.targets} units." if order.targets > 1 else "",
        f"Recharge {order.recharge}{'' if order.recharge == 6 else '–6'}." if order.recharge else "",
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
    weight = f"{signed(card.weight)} to Attack, Power, Defense and Toughness, already counted."
    entries = [("Weight of numbers", weight)] if card.weight else []
    return Block(heading, [*_stats(card), ("Size", f"d{card.size}")], entries + _abilities(card, homebrew))


def weapon_words(weapon: Weapon) -> str:
    often = {0: ", in place of the others", 1: "", 2: ", twice"}.get(weapon.count, f", {weapon.count} times")
    often += "" if weapon.action == "action" else f", as a {weapon.action}".replace("a free", "a free action")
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


def saves_and_slots(block: StatBlock) -> list[tuple[str, str]]:
    slots = slots_in_words(block.slots)
    saves = ("Saves", saves_words(block))
    return [saves, ("Spell slots", slots)] if slots else [saves]


def stat_block(heading: str, block: StatBlock, first: Sequence[tuple[str, str]] = ()) -> Block:
    return Block(
        heading,
        [*first, ("AC", str(block.ac)), ("HP", str(block.hp)), ("Initiative", signed(block.initiative))],
        [
            *((weapon.name, weapon_words(weapon)) for weapon in block.attacks),
            *((effect.name, effect_words(effect)) for effect in block.effects),
            *saves_and_slots(block),
        ],
    )


def hero_card(hero: HeroSpec) -> PrintedCard:
    """The block that will be played."""
    hero = as_played(hero)
    kind = "Retainer" if hero.retainer else f"Level {hero.level} {hero.class_ or 'hero'}"
    block = stat_block("", hero_block(hero))
    lists: dict[str, Sequence[str]] = {
        "Resists": hero.resistances,
        "Short rest": hero.short_rest,
        "Already counted": [feature.name for feature in hero.features if feature.counted],
    }
    more = [(heading, listed(names)) for heading, names in lists.items() if names]
    blocks = [] if hero.retainer else [Block("", block.stats, [*block.entries, *more])]
    return PrintedCard(hero.name, kind, "hero", "", blocks)


def foray_blocks(card: Card, remaining: int) -> list[Block]:
    if card.type == "Fortification":
        return []
    commander = stat_block(commander_name(card), commander_block(card), [("CR", written_cr(commander_cr(card)))])
    if card.is_lone:
        return [commander]
    now, worn = minion_block(card, remaining <= card.diminished_at), minion_block(card, card.diminished_at > 0)
    minions = stat_block("Minions", now, [("Summons", f"d{card.size}")])
    later = [("Diminished", f"mental saves {signed(worn.saves[-1])}")] if worn != now else []
    return [commander, Block(minions.heading, minions.stats, [*minions.entries, *later])]
