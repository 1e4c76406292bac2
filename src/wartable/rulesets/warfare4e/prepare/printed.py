"""Units, powers and mercenaries in words, with totals throughout."""

from collections.abc import Iterable, Iterator
from typing import Any

from wartable.kit import Block, Glossary, Path, counted, listed, signed, with_full_stop
from wartable.rulesets.warfare4e.model.cards import Card, Powers
from wartable.rulesets.warfare4e.model.catalogue import MELEE, RANGED, Mercenary, Power, Result
from wartable.rulesets.warfare4e.model.conditions import label_of
from wartable.rulesets.warfare4e.model.scenario import CompanySpec, Spec
from wartable.rulesets.warfare4e.rules.attacks import ARTILLERY_IN_MELEE, DEFENCES, range_of
from wartable.rulesets.warfare4e.rules.companies import amount, card_of, damage_dice

_LASTING = {
    "save ends": "(save ends)",
    "end of this turn": "until the end of this turn",
    "start of next turn": "until the start of your next turn",
    "end of next turn": "until the end of your next turn",
    "start of target's next turn": "until the start of its next turn",
    "end of target's next turn": "until the end of its next turn",
    "end of battle": "until the end of the battle",
}
_COVER = {"none": "no cover", "cover": "cover", "superior": "superior cover"}


def kind(card: Card) -> str:
    if card.troops == 1 and card.role == "Heavy Cavalry":
        return f"Level {card.level} great beast, as {card.role}"
    return f"Level {card.level} {card.role}"


def _parts(card: Card, result: Result, rolled: bool) -> Iterator[str]:
    damage = f"{result.damage_type} damage".strip()
    if result.damage:
        yield f"{damage_dice(card.damage, result.damage) if rolled else amount(card, result.damage)} {damage}"
    if result.extra_with_advantage:
        yield f"{amount(card, result.extra_with_advantage)} more with combat advantage"
    if result.ongoing:
        yield f"ongoing {amount(card, result.ongoing)} {damage} (save ends)"
    yield from (f"{how} {far}" for how in ("push", "pull", "slide") if (far := getattr(result, how)))
    if result.heal:
        yield f"regains {amount(card, result.heal)} HP"
    if result.temporary_hp:
        yield f"{amount(card, result.temporary_hp)} temporary HP"
    for condition, duration in result.conditions:
        yield f"{label_of(condition)} {_LASTING[duration]}"
    if result.bonus:
        yield f"{signed(result.bonus)} to {DEFENCES.get(result.bonus_to, result.bonus_to)} {_LASTING[result.until]}"
    for what, written in (("resist", result.resist), ("vulnerable", result.vulnerable)):
        if written:
            number, against = written.split()
            yield f"{what} {amount(card, number)} {against} {_LASTING[result.until]}"
    if result.shift:
        yield f"may shift {result.shift}"
    if result.basic_attack:
        yield "may make a basic attack"


def text_rule(text: str, when: str) -> str:
    return with_full_stop(text if when == "use" else f"{when.capitalize()}: {text}")


def describe(card: Card, power: Power) -> str:
    reach = range_of(card, power)
    if power.area:
        where = f"Blast {power.blast}" if power.blast else f"Burst {power.burst}"
        where += "" if power.close else f" within {reach}"
    else:
        where = "Melee" if reach == 1 else f"Ranged {reach}"
    sentences = []
    if power.hit:
        bonus = card.attack + power.attack + (ARTILLERY_IN_MELEE if card.artillery and where == "Melee" else 0)
        sentences.append(f"{where}, {signed(bonus)} against {DEFENCES[power.against]}")
    elif power.effect:
        sentences.append(f"{where}, {'each' if power.area else 'one'} {power.target}")
    allies = f"Allies within {power.within}"
    for label, result in (
        ("Hit", power.hit),
        ("Effect", power.effect),
        ("Itself", power.itself),
        (allies, power.allies),
    ):
        if result and (parts := list(_parts(card, result, label == "Hit"))):
            sentences.append(f"{label}: {'; '.join(parts)}")
        if label == "Hit" and result and power.half_on_miss:
            sentences.append("Miss: half damage")
    if power.text:
        sentences.append(text_rule(power.text, power.when))
    return " ".join(map(with_full_stop, sentences))


def _traits(card: Card) -> Iterator[tuple[str, str]]:
    if card.capacity:
        yield "Room", f"For {counted(card.capacity, 'company', 'companies')}, with {_COVER[card.cover]}."
    if card.kind == "fortification":
        yield "Walls", f"{card.size[0]} × {card.size[1]} squares. Only siege equipment damages it."
    if card.kind == "siege":
        yield "Siege equipment", "It can damage fortifications. At 0 HP an adjacent company can take control of it."
    if card.travels != "land":
        yield "Travels", f"By {card.travels}."
    if card.mercenaries:
        gifts = [
            (card.saves, f"{signed(card.saves)} to saves"),
            (card.charge_damage, f"{signed(card.charge_damage)} damage on a charge"),
            (card.escalade, f"{signed(card.escalade)} to escalade"),
            (card.sure_footed, "ignores difficult ground"),
        ]
        more = "; ".join(words for has, words in gifts if has)
        yield "Mercenaries", listed(card.mercenaries) + (f": {more}." if more else ".")
    yield from ((rule.name, text_rule(rule.text, rule.when)) for rule in card.text_rules)
    for name, kinds in (("Resist", card.resist), ("Vulnerable", card.vulnerable)):
        if kinds:
            yield name, f"{listed(kinds)}."


def power_entries(card: Card, powers: Iterable[Power]) -> list[tuple[str, str]]:
    return [
        (power.name if power.passive else f"{power.name} ({power.usage}, {power.action})", describe(card, power))
        for power in powers
    ]


def blocks(card: Card, commander: str = "", commanded: Powers = ()) -> list[Block]:
    stats = [("HP", card.hp), ("AC", card.ac), ("Fort", card.fortitude), ("Ref", card.reflex), ("Will", card.will)]
    shown = [(label, str(number)) for label, number in stats]
    if card.kind != "fortification":
        shown += [("Speed", str(card.speed)), ("Init", signed(card.initiative))]
    armed = ((RANGED, card.fights and card.range > 1), (MELEE, card.kind == "company"))
    attacks = [("Basic attack", describe(card, power)) for power, has in armed if has]
    front = Block("", shown, [*attacks, *power_entries(card, card.powers), *_traits(card)])
    return [front, Block(commander, (), power_entries(card, commanded))] if commander else [front]


# What each power and mercenary that the builder offers would do for a company.


def _gift(key: str, value: Any) -> str:
    label = key.upper() if key in ("hp", "ac") else key.replace("_", " ").capitalize()
    if value is True:
        return f"{label}."
    if isinstance(value, list):
        return f"{label}: {listed(value)}."
    if isinstance(value, str):  # a number, or a share such as 25%
        amount = value if value.startswith(("+", "-")) else f"+{value}"
        return f"{label} {amount.replace('-', '−')}."
    return f"{label} {signed(value)}."


def _gifts(mercenary: Mercenary) -> str:
    given = mercenary.model_dump(exclude={"name", "text", "when"}, exclude_defaults=True)
    gifts = [_gift(key, value) for key, value in given.items()]
    if mercenary.text:
        gifts.append(text_rule(mercenary.text, mercenary.when))
    return " ".join(gifts)


def glossary(spec: Spec, unit: CompanySpec, path: Path) -> Glossary:
    if path == ("mercenaries",):
        return {each.name: (each.name, _gifts(each)) for each in spec.all_mercenaries().values()}
    if path == ("commander", "powers"):
        powers = spec.all_powers().values()
        entries = power_entries(card_of(spec, unit), powers)
        return {power.name: entry for power, entry in zip(powers, entries, strict=True)}
    return {}
