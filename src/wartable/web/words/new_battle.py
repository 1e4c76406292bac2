"""New battle, at the top of the home page."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response
from starlette.datastructures import FormData

from wartable.analysis.trials import SECONDS_A_DECISION
from wartable.core.contract.registry import ruleset_named
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import ARMY, child
from wartable.core.state.state import Lists
from wartable.core.words import listed, unused
from wartable.drafts import collection
from wartable.drafts.collection import Item, names_in
from wartable.exchange.words.armies import levy_of
from wartable.exchange.words.battles import SITUATIONS, USUAL_MINUTES, Proposal, Request, blank_spec, games, propose
from wartable.exchange.words.party import COLUMNS, MOST_PCS
from wartable.storage.database import SaveTrouble
from wartable.storage.habits import NO_PARTY, ROWS, Habits, habits_in, keep_habits
from wartable.web.forecast.live_odds import LiveOdds, live_odds
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import open_battle
from wartable.web.server.site import Site, TheSite
from wartable.web.words.shown import shown

router = APIRouter(prefix="/new-battle", dependencies=GM_ONLY)


def _collected(site: Site, ruleset: AnyRuleset) -> dict[str, Item]:
    with suppress(SaveTrouble):  # a damaged library must not close the home page
        if site.library.path.exists():
            return {id: item for id, item in collection.stored(site.library).items() if item.ruleset == ruleset.name}
    return {}


def _parties(collected: dict[str, Item]) -> dict[str, Item]:
    return {id: item for id, item in collected.items() if item.army and not item.army.get(ARMY)}


def _own_creatures(ruleset: AnyRuleset, collected: dict[str, Item]) -> Lists:
    """Of two with one name, it is the one that was saved last."""
    key = levy_of(ruleset).own_creatures
    creatures = {each["name"].casefold(): each for item in collected.values() for each in item.homebrew.get(key, [])}
    return {key: list(creatures.values())} if creatures else {}


@dataclass(frozen=True)
class Game:
    """One game's part of the form."""

    ruleset: AnyRuleset
    party: str
    rows: list[dict[str, str]]
    saved_parties: dict[str, str]  # by id, in words


def form_of(site: Site) -> dict[str, Any] | None:
    """As the GM last left it, without the armies. None if no game takes plain words."""
    habits, offered = habits_in(site.folder), []
    for ruleset in games():
        rows = habits.rows.get(ruleset.name, [])
        saved = {id: listed(names_in(item.army)) for id, item in _parties(_collected(site, ruleset)).items()}
        party = habits.parties.get(ruleset.name, NO_PARTY)
        party = party if party in (*saved, ROWS) else NO_PARTY
        offered.append(Game(ruleset, party, rows + [{}] * (MOST_PCS - len(rows)), saved))
    if not offered:
        return None
    game = next((each for each in offered if each.ruleset.name == habits.game), offered[0])
    fights = {name: words for name, (_, words) in SITUATIONS.items()}
    return {
        "games": offered,
        "game": game,
        "minutes": habits.minutes or USUAL_MINUTES,
        "fights": fights,
        "page": secrets.token_hex(6),
    }


def _rows(form: FormData, game: str) -> list[dict[str, str]]:
    rows = [{column: text(form, f"{game}.{place}.{column}") for column in COLUMNS} for place in range(MOST_PCS)]
    return [row for row in rows if any(row.values())]


def _request(site: Site, form: FormData) -> Request:
    ruleset = ruleset_named(text(form, "game"))
    collected, party = _collected(site, ruleset), text(form, f"{ruleset.name}.party") or NO_PARTY
    if party not in (NO_PARTY, ROWS, *_parties(collected)):
        raise BadInput("That party is no longer in your collection. Pick another.")
    return Request(
        ruleset=ruleset,
        armies=(text(form, "ours"), text(form, "theirs")),
        party=_rows(form, ruleset.name) if party == ROWS else (),
        heroes=collected[party].army if party in collected else {},
        homebrew=_own_creatures(ruleset, collected),
        fight=text(form, "fight"),
        minutes=whole_number(form, "minutes"),
        slowness=(site.pace.chosen or SECONDS_A_DECISION) / SECONDS_A_DECISION,
    )


def _page_in(form: FormData) -> str:
    """Each window has its own armies, and so its own odds."""
    return "new-" + re.sub(r"\W", "", text(form, "page"))[:20]


@router.post("/preview")
def preview(site: TheSite, form: Form) -> Response:
    try:
        request = _request(site, form)
        proposal = propose(request)
    except BadInput as refusal:
        return page(
            "words/proposal.html",
            armies=[None, None],
            proposal=Proposal([], party_faults=[str(refusal)]),
            odds=LiveOdds(),
        )
    spec = blank_spec(request.ruleset, **request.homebrew)
    return page(
        "words/proposal.html",
        armies=[shown(request.ruleset, spec, army) for army in proposal.armies],
        proposal=proposal,
        odds=live_odds(site, _page_in(form), proposal.written, {}),
    )


def _remember(site: Site, form: FormData, request: Request) -> None:
    was, game = habits_in(site.folder), request.ruleset.name
    parties = was.parties | {game: text(form, f"{game}.party")}
    rows = was.rows | {game: _rows(form, game)}
    keep_habits(
        site.folder,
        Habits(game=game, minutes=int(request.minutes), parties=parties, rows=rows, options=was.options),
    )


@router.post("")
def begin(site: TheSite, form: Form) -> Response:
    request = _request(site, form)
    scenario = propose(request).scenario()
    _remember(site, form, request)
    if text(form, "do") != "build":
        return open_battle(site, scenario)
    taken = [str(child(other.data, "name")) for other in site.library.drafts()]
    return see(f"/library/{site.library.add(scenario.spec.written() | {'name': unused(scenario.name, taken)})}/")
