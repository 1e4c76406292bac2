"""Time passes: armies recover week by week, and as each season ends upkeep falls due and the market fills."""

from dataclasses import replace

from wartable.campaign.camp import Camp, without
from wartable.campaign.change import WarChange
from wartable.campaign.identities import with_characters
from wartable.campaign.war import Army, Veteran
from wartable.core.contract.campaigning import share
from wartable.core.faults import BadInput
from wartable.core.scenario.spec import without_ids
from wartable.core.words import counted, listed, unused

MOST_WEEKS = 520
SEASONS_REMEMBERED = 2  # by those who might be hired


def _recover_for_a_week(change: WarChange, army: Army, veteran: Veteran) -> None:
    now, whole = change.rules.strength(change.spec, change.unit(veteran))
    regained = share(change.strength(veteran)[1], army.recovery)
    stragglers = min(regained, veteran.missing.scattered) if change.war.settings.stragglers else 0
    if (strength := min(whole, now + regained) + stragglers) != now:
        change.set_strength(army, veteran, strength)
        veteran.missing = replace(veteran.missing, scattered=veteran.missing.scattered - stragglers)
    veteran.unit = change.rules.heal(change.spec, change.unit(veteran), army.recovery).written()


def _recover(change: WarChange, army: Army, veteran: Veteran, weeks: int) -> None:
    unit_before, strength_before = veteran.unit, change.heads(veteran)
    for _ in range(weeks):
        last_week = veteran.unit
        _recover_for_a_week(change, army, veteran)
        if veteran.unit == last_week:
            break
    now, whole = change.heads(veteran)
    if now != strength_before[0]:
        change.note(army, f"{veteran.name} recovered from {strength_before[0]:,} to {now:,} of {whole:,}.")
    elif veteran.unit != unit_before:
        change.note(army, f"{veteran.name} rested.")


def _rest(change: WarChange, army: Army, weeks: int) -> None:
    for veteran in list(army.units):
        _recover(change, army, veteran, weeks)
    if party := change.rules.party:
        rested = [party.rest(party.hero_type.model_validate(hero)).written() for hero in army.heroes]
        if names := [hero["name"] for hero in rested if hero not in army.heroes]:
            change.note(army, f"Rested and whole again: {listed(names)}.")
        army.heroes = rested
    for fallen in [fallen for fallen in army.fallen if fallen.fate == "scattered" and change.war.settings.stragglers]:
        change.note(army, f"{fallen.veteran.name} came together again{change.bring_back(army, fallen)}.")
        _recover(change, army, fallen.veteran, weeks - 1)


def _pay_upkeep(change: WarChange, army: Army, purse: int) -> None:
    """Units are paid in the order of the army's list, each in full or not at all."""
    paid: list[int] = []
    unpaid: list[Veteran] = []
    for veteran in army.units:
        owed = change.arrears(veteran) + change.upkeep(veteran)
        if owed > purse - sum(paid):
            unpaid.append(veteran)
        elif owed:
            paid.append(owed)
            veteran.unpaid = 0
    if paid:
        change.pay(army, sum(paid), f"The season's upkeep of {counted(len(paid), 'unit')}.")
    settings = change.war.settings
    for veteran in unpaid:
        veteran.unpaid += 1
        if 0 < settings.patience <= veteran.unpaid:
            change.note(army, f"{veteran.name} left, unpaid for {counted(veteran.unpaid, 'season')}.")
            change.lose(army, veteran, "deserted")
        else:
            change.note(army, f"{veteran.name} went unpaid{', and lost heart' if settings.lose_heart else ''}.")


def recent_deaths(camp: Camp, army: Army) -> int:
    """Those that thin its market."""
    settings = camp.war.settings
    since = camp.war.week - SEASONS_REMEMBERED * settings.season
    recent = [fallen for fallen in army.fallen if fallen.fate == "killed" and fallen.week >= since]
    return sum(camp.is_troops(fallen.veteran) for fallen in recent) if settings.thinning else 0


def _new_offer(change: WarChange, army: Army) -> Veteran | None:
    """Each kind of unit that the ruleset would add to this army takes its turn."""
    spec = change.spec_of(army)
    # With the whole war's units in it, so that the ruleset offers kinds whose names are free.
    others = spec.sides[1].model_copy(update={"for_hire": [change.unit(each) for each in change.war.everyone()]})
    changes = change.muster.changes(spec.model_copy(update={"sides": [spec.sides[0], others]}), 0, True)
    if not (kinds := [step.becomes for step in changes if step.place is None and step.becomes]):
        return None
    unit = without_ids(without(kinds[len(list(change.war.everyone())) % len(kinds)].written(), change.postings))
    taken = change.names()
    for bearer in with_characters(change.ruleset, unit):
        if bearer.get("name"):
            bearer["name"] = unused(bearer["name"], taken)
    return change.newcomer(unit)


def _fill_market(change: WarChange, army: Army) -> None:
    usual, deaths = change.war.settings.market, recent_deaths(change, army)
    while len(army.for_hire) < usual - deaths and (offer := _new_offer(change, army)):
        army.for_hire.append(offer)
        change.note(army, f"{offer.name} came forward for hire, at {change.money(change.cost(offer))}.")
    if deaths and len(army.for_hire) < usual:
        change.note(army, f"With {counted(deaths, 'unit')} lately killed, fewer came forward for hire.")


def pass_time(change: WarChange, weeks: int) -> None:
    if not 1 <= weeks <= MOST_WEEKS:
        raise BadInput(f"From 1 to {MOST_WEEKS} weeks can pass at once.")
    war = change.war
    change.note(None, f"{counted(weeks, 'week passes', 'weeks pass')}.")
    while weeks:
        stretch = min(weeks, change.weeks_left_in_season)
        season_ends = stretch == change.weeks_left_in_season
        war.week += stretch
        weeks -= stretch
        for army in war.armies:
            if army.recovery:
                _rest(change, army, stretch)
            if season_ends and army.income and army.purse is not None:
                change.earn(army, army.income, "The season's income")
            if season_ends and war.settings.upkeep and army.purse is not None:
                _pay_upkeep(change, army, army.purse)
            if season_ends:
                _fill_market(change, army)
