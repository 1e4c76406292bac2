"""Units, characters and Charms in words, for the printer and the board alike."""

from dataclasses import asdict

from wartable.kit import added, counted, emblem_of, listed, signed
from wartable.rulesets.exalted2e.model.charms import ON_A_ROLL, SCENE, Charm
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.character_stats import (
    AttackTerms,
    close_rating,
    own_dv,
    own_strike,
    ranged_rating,
)
from wartable.rulesets.exalted2e.rules.charms.using import price
from wartable.rulesets.exalted2e.rules.combat.movement import pace
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed
from wartable.rulesets.exalted2e.rules.units.traits import Rating, traits, war_cap

Pairs = list[tuple[str, str]]
MOUNTED_MOVE = 4
HEAVY_ARMOR = 3

EFFECTS = {
    "add dice": "Adds {dice_added} to {rolls}",
    "add successes": "Adds {successes_added} to {rolls}",
    "reroll": "Rerolls {rolls} that fall short, keeping the better",
    "raise rating": "Raises the user's own rating by {amount}",
    "add drill": "Adds {amount} to the unit's Drill",
    "add morale": "Adds {amount} to the unit's Morale",
    "add might": "Adds {amount} to the unit's Might",
    "add soak": "Adds {amount} to soak",
    "perfect parry": "Parries one attack, before it is rolled",
    "perfect dodge": "Dodges one attack, before it is rolled",
    "perfect soak": "Soaks one hit",
    "pass rout check": "Passes a rout check",
    "force rout check": "Forces a rout check at +{amount}, within {range:,} yards",
    "damage": "Attacks with {dice} dice{automatic} and damage {damage}, range {range:,}",
    "move unit": "Carries the unit up to {range:,} yards",
    "text": "{text}",
}
MAY_COVER = (*ON_A_ROLL, "add soak", "perfect parry", "perfect dodge", "perfect soak")
ROLLS = {
    "attack": "attacks",
    "damage": "damage rolls",
    "command": "command rolls",
    "rout": "rout checks",
    "join war": "Join War rolls",
    "disengage": "rolls to disengage",
    "dv": "the DV",
}


def emblem(state: Battlefield, unit: Unit) -> str:
    troops = unit.troops
    if unit.look:
        return emblem_of(unit.look)
    if unit.alone:
        return state.people[unit.commander].role
    if troops.ranged and (troops.close is None or troops.ranged.rating > troops.close.rating):
        return "archers"
    kind = "cavalry" if troops.move >= MOUNTED_MOVE else "infantry"
    return f"heavy-{kind}" if troops.armor >= HEAVY_ARMOR else kind if troops.drill else "levies"


def _how_many(charm: Charm, one: str, many: str) -> str:
    if not charm.any_size:
        return counted(charm.amount, one, many)
    return f"up to {counted(charm.amount, one, many)}" if charm.amount else f"{many}, up to the cap,"


def _how_long(charm: Charm) -> str:
    if charm.lasts:
        return " for the scene" if charm.lasts == SCENE else f" for {counted(charm.lasts, 'tick')}"
    return " until the unit next acts" if charm.kind == "raise rating" else ""


def charm_words(charm: Charm) -> str:
    effect = EFFECTS[charm.kind].format_map(
        asdict(charm)
        | {
            "text": charm.text.rstrip("."),
            "dice_added": _how_many(charm, "die", "dice"),
            "successes_added": _how_many(charm, "success", "successes"),
            "rolls": listed(ROLLS[moment] for moment in charm.when if moment in ROLLS),
            "automatic": f" {signed(charm.successes)}" if charm.successes else "",
        }
    )
    area = f", on every unit within {charm.area:,} yards of the target" if charm.area else ""
    covers = ", for the unit too" if charm.aids_unit and charm.kind in MAY_COVER else ""
    cost = (f"circle {charm.circle}; " if charm.circle else "") + price(charm) + ("; committed" if charm.lasts else "")
    more = f" {charm.text}" if charm.text and charm.kind != "text" else ""
    return f"{effect}{area}{_how_long(charm)}{covers} ({cost}).{more}"


def rating_words(unit: Unit, rating: Rating) -> str:
    lent = f" from {rating.lender}" if rating.lender else ""
    capped = f", capped at {rating.counts} by {unit.commander}'s War" if rating.counts < rating.value else ""
    return f"rating {rating.value}{lent}{capped}"


def strike_words(strike: AttackTerms) -> str:
    bonus = f" {signed(added(strike.bonus))}" if added(strike.bonus) else ""
    dice, reach = counted(max(0, added(strike.dice)), "die", "dice"), f", range {strike.range:,}" * bool(strike.range)
    return f"{dice}{bonus}, damage {added(strike.harm)}, Speed {strike.speed}{reach}"


def unit_entries(state: Battlefield, unit: Unit) -> Pairs:
    """Its attacks and its pace, and who lends, caps or stands in."""
    now, entries = traits(state, unit), []
    for name, strike, rating in (("Close", now.close, now.close_rating), ("Ranged", now.ranged, now.ranged_rating)):
        if strike:
            entries.append((name, strike_words(strike) + (f"; {rating_words(unit, rating)}" if rating else "")))
    entries.append(("Move", f"{pace(state, unit):,} yards a tick, or {pace(state, unit, charging=True):,} charging"))
    if unit.alone:
        return entries
    voice = "" if now.voice == unit.commander else f", {now.voice} standing in"
    entries.append(("Command", counted(added(now.command), "die", "dice") + voice))
    if now.bravest != unit.commander and unit.troops.valor > state.people[unit.commander].card.valor:
        entries.append(("Morale", f"{now.morale}, {now.bravest} standing in"))
    if (missing := relays_needed(now.magnitude) - now.relays) > 0:
        entries.append(("Relays", f"{missing} missing, so Drill {unit.troops.drill} counts as {now.drill}"))
    return entries


def person_stats(state: Battlefield, unit: Unit, person: Person) -> Pairs:
    card = person.card
    dv = added(own_dv(card, war_cap(state, unit, person)))
    stats = [("War", card.war), ("DV", dv), ("Soak", card.soak), ("Valor", card.valor)]
    held = [("Hardness", card.hardness), ("Motes", person.motes), ("Willpower", person.willpower)]
    return [(name, str(value)) for name, value in stats + [pair for pair in held if pair[1]]]


def person_entries(state: Battlefield, unit: Unit, person: Person) -> Pairs:
    """What they can do apart from the unit."""
    card, cap, entries = person.card, war_cap(state, unit, person), []
    if person.name == unit.commander:
        pass
    elif person.role == "relay":
        entries.append(("Command", counted(card.charisma + card.war, "die", "dice")))
    else:
        if person.role == "hero":
            entries.append(("Close", f"{strike_words(own_strike(card, cap))}; rating {close_rating(card)}"))
        if card.bow:
            entries.append(("Ranged", f"{strike_words(own_strike(card, cap, card.bow))}; rating {ranged_rating(card)}"))
    return entries + [(charm.name, charm_words(charm)) for charm in person.charms]
