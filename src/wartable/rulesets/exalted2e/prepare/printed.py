"""Units, characters and Charms in words, for the printer and the board alike."""

from wartable.core.dice import added
from wartable.core.words import counted, signed
from wartable.rulesets.exalted2e.rules.characters import (
    Strike,
    close_rating,
    own_dv,
    own_strike,
    ranged_rating,
    war_cap,
)
from wartable.rulesets.exalted2e.rules.charms import price
from wartable.rulesets.exalted2e.rules.movement import pace
from wartable.rulesets.exalted2e.rules.relays import relays_needed
from wartable.rulesets.exalted2e.rules.state import Battlefield, Charm, Person, Unit
from wartable.rulesets.exalted2e.rules.wearing import Rating, traits

Pairs = list[tuple[str, str]]
MOUNTED_MOVE = 4
HEAVY_ARMOR = 3

EFFECTS = {
    "add dice": "Adds {amount} to an attack's dice",
    "add successes": "Adds {amount} to an attack's successes",
    "raise rating": "Raises the user's own rating by {amount} until the unit next acts",
    "perfect parry": "Parries one attack, before it is rolled",
    "perfect dodge": "Dodges one attack, before it is rolled",
    "perfect soak": "Soaks one hit",
    "pass rout check": "Passes a rout check",
    "force rout check": "Forces a rout check at +{amount}, within {range:,} yards",
    "damage": "Attacks with {dice} dice and damage {damage}, range {range:,}",
    "move unit": "Carries the unit up to {range:,} yards",
}


def emblem(state: Battlefield, unit: Unit) -> str:
    troops = unit.troops
    if unit.alone:
        return state.people[unit.commander].role
    if troops.ranged and (troops.close is None or troops.ranged.rating > troops.close.rating):
        return "archers"
    kind = "cavalry" if troops.move >= MOUNTED_MOVE else "infantry"
    return f"heavy-{kind}" if troops.armor >= HEAVY_ARMOR else kind if troops.drill else "levies"


def charm_words(charm: Charm) -> str:
    effect = EFFECTS[charm.kind].format(amount=charm.amount, dice=charm.dice, damage=charm.damage, range=charm.range)
    covers = ", for the unit too" if charm.aids_unit and charm.kind.startswith(("perfect", "add")) else ""
    return f"{effect}{covers} ({f'circle {charm.circle}; ' if charm.circle else ''}{price(charm)})."


def rating_words(unit: Unit, rating: Rating) -> str:
    lent = f" from {rating.lender}" if rating.lender else ""
    capped = f", capped at {rating.counts} by {unit.commander}'s War" if rating.counts < rating.value else ""
    return f"rating {rating.value}{lent}{capped}"


def strike_words(strike: Strike) -> str:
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
    if now.morale > state.people[unit.commander].card.valor:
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
