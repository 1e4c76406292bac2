"""Time passes: armies recover week by week, and as each season ends upkeep falls due and the market fills."""

from dataclasses import replace

from wartable.campaign.camp import Camp, without
from wartable.campaign.clerk import Clerk
from wartable.campaign.war import Army, Veteran
from wartable.core.campaigning import share
from wartable.core.faults import BadInput
from wartable.core.words import counted, listed, unused
from wartable.files.drafts.edits import named

MOST_WEEKS = 520
SEASONS_REMEMBERED = 2  # by those who might be hired


def _recover_for_a_week(clerk: Clerk, veteran: Veteran, percent: int) -> None:
    now, whole = clerk.rules.strength(clerk.spec, clerk.unit(veteran))
    regained = share(clerk.strength(veteran)[1], percent)
    stragglers = min(regained, veteran.missing.scattered) if clerk.war.settings.stragglers else 0
    if (strength := min(whole, now + regained) + stragglers) != now:
        clerk.set_strength(veteran, strength)
        veteran.missing = replace(veteran.missing, scattered=veteran.missing.scattered - stragglers)
    veteran.unit = clerk.rules.heal(clerk.spec, clerk.unit(veteran), percent).written()


def _recover(clerk: Clerk, army: Army, veteran: Veteran, weeks: int) -> None:
    unit_before, strength_before = veteran.unit, clerk.strength(veteran)
    for _ in range(weeks):
        last_week = veteran.unit
        _recover_for_a_week(clerk, veteran, army.recovery)
        if veteran.unit == last_week:
            break
    now, whole = clerk.strength(veteran)
    if now != strength_before[0]:
        clerk.note(army, f"{veteran.name} recovers from {strength_before[0]:,} to {now:,} of {whole:,}.")
    elif veteran.unit != unit_before:
        clerk.note(army, f"{veteran.name} rests, and tends its wounded.")


def _rest(clerk: Clerk, army: Army, weeks: int) -> None:
    for veteran in army.units:
        _recover(clerk, army, veteran, weeks)
    if party := clerk.rules.party:
        rested = [party.rest(party.hero_type.model_validate(hero)).written() for hero in army.heroes]
        if names := [hero["name"] for hero in rested if hero not in army.heroes]:
            clerk.note(army, f"Rested and whole again: {listed(names)}.")
        army.heroes = rested
    for fallen in [fallen for fallen in army.fallen if fallen.fate == "scattered" and clerk.war.settings.stragglers]:
        clerk.note(army, f"{fallen.veteran.name} comes together again{clerk.bring_back(army, fallen)}.")
        _recover(clerk, army, fallen.veteran, weeks - 1)


def _pay_upkeep(clerk: Clerk, army: Army, purse: int) -> None:
    """Units are paid in the order of the army's list, each in full or not at all."""
    paid: list[int] = []
    unpaid: list[Veteran] = []
    for veteran in army.units:
        owed = clerk.arrears(veteran) + clerk.upkeep(veteran)
        if owed > purse - sum(paid):
            unpaid.append(veteran)
        elif owed:
            paid.append(owed)
            veteran.unpaid = 0
    if paid:
        clerk.pay(army, sum(paid), f"The season's upkeep of {counted(len(paid), 'unit')}.")
    settings = clerk.war.settings
    for veteran in unpaid:
        veteran.unpaid += 1
        if 0 < settings.patience <= veteran.unpaid:
            clerk.lose(army, veteran, "deserted")
            clerk.note(army, f"{veteran.name} leaves, unpaid for {counted(veteran.unpaid, 'season')}.")
        else:
            clerk.note(army, f"{veteran.name} goes unpaid{', and loses heart' if settings.lose_heart else ''}.")


def recent_deaths(camp: Camp, army: Army) -> int:
    """Those that thin its market."""
    settings = camp.war.settings
    since = camp.war.week - SEASONS_REMEMBERED * settings.season
    recent = [fallen for fallen in army.fallen if fallen.fate == "killed" and fallen.week >= since]
    return sum(camp.is_troops(fallen.veteran) for fallen in recent) if settings.thinning else 0


def _new_offer(clerk: Clerk, army: Army) -> Veteran | None:
    """Each kind of unit that the ruleset would add to this army takes its turn."""
    changes = clerk.muster.changes(clerk.spec_of(army), 0, True)
    if not (kinds := [change.becomes for change in changes if change.place is None and change.becomes]):
        return None
    unit = without(kinds[len(list(clerk.war.everyone())) % len(kinds)].written(), clerk.postings)
    taken = clerk.names()
    for name, bearer in named(unit):
        bearer["name"] = unused(name, taken)
    return clerk.newcomer(unit)


def _fill_market(clerk: Clerk, army: Army) -> None:
    usual, deaths = clerk.war.settings.market, recent_deaths(clerk, army)
    while len(army.for_hire) < usual - deaths and (offer := _new_offer(clerk, army)):
        army.for_hire.append(offer)
        clerk.note(army, f"{offer.name} is for hire, at {clerk.money(clerk.cost(offer))}.")
    if deaths and len(army.for_hire) < usual:
        clerk.note(army, f"With {counted(deaths, 'unit')} lately killed, fewer come forward for hire.")


def pass_time(clerk: Clerk, weeks: int) -> None:
    if not 1 <= weeks <= MOST_WEEKS:
        raise BadInput(f"From 1 to {MOST_WEEKS} weeks can pass at once.")
    war = clerk.war
    clerk.note(None, f"{counted(weeks, 'week passes', 'weeks pass')}.")
    while weeks:
        stretch = min(weeks, clerk.weeks_left_in_season)
        season_ends = stretch == clerk.weeks_left_in_season
        war.week += stretch
        weeks -= stretch
        for army in war.armies:
            if army.recovery:
                _rest(clerk, army, stretch)
            if season_ends and war.settings.upkeep and army.purse is not None:
                _pay_upkeep(clerk, army, army.purse)
            if season_ends:
                _fill_market(clerk, army)
