"""The cards of a draft or of a battle, as a PDF or one at a time as a PNG."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.core.faults import BadInput
from wartable.core.scenario.paths import name_at, unit_of, value_at
from wartable.drafts.review import Review
from wartable.exchange.printing.press import Printed, as_pdf, as_png, card_named, deck, unprintable
from wartable.storage.pictures import Pictures
from wartable.web.frame.rendering import download, page
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import Site, TheSite

router = APIRouter(dependencies=GM_ONLY)


def _draft_deck(site: Site, review: Review) -> list[Printed]:
    """The cards of the units that have no errors."""
    data, pictures = review.data, Pictures(site.folder)
    return [
        Printed(appraisal.card, side, name_at(data, ("sides", side)), pictures.files_of(value_at(data, path)))
        for side in (0, 1)
        for path in review.army(side)
        if (appraisal := review.appraisal(path))
    ]


def _battle_deck(site: Site, battle: str) -> tuple[str, list[Printed]]:
    with site.saves.read(battle) as saved:
        return saved.name, deck(saved.scenario, Pictures(site.folder))


def _pdf(name: str, cards: list[Printed], paper: str) -> Response:
    return download(as_pdf(cards, name, paper), f"{name} cards", ".pdf", "application/pdf")


def _png(cards: list[Printed], unit: str) -> Response:
    printed = card_named(cards, unit)
    return download(as_png(printed), printed.card.name, ".png", "image/png")


@router.get("/library/{draft}/cards")
def draft_cards(site: TheSite, draft: str, paper: str = "a4") -> Response:
    """One army can be printed before there is another, but no card is left out in silence."""
    review = Review(site.library.get(draft))
    units = review.army(0) + review.army(1)
    if spoilt := [path for path in units if not review.appraisal(path)]:
        raise BadInput([fault for fault in review.errors if unit_of(fault.path) in spoilt] or review.errors)
    if not units:
        raise BadInput("There are no cards to print until the scenario has a unit.")
    return _pdf(name_at(review.data, ()), _draft_deck(site, review), paper)


@router.get("/library/{draft}/card.png")
def draft_card(site: TheSite, draft: str, unit: str) -> Response:
    return _png(_draft_deck(site, Review(site.library.get(draft))), unit)


@router.get("/battles/{battle}/cards")
def cards_page(site: TheSite, battle: str) -> Response:
    name, cards = _battle_deck(site, battle)
    return page("builder/cards.html", name=name, cards=cards, warnings=unprintable(cards))


@router.get("/battles/{battle}/cards.pdf")
def battle_cards(site: TheSite, battle: str, paper: str = "a4") -> Response:
    return _pdf(*_battle_deck(site, battle), paper)


@router.get("/battles/{battle}/card.png")
def battle_card(site: TheSite, battle: str, unit: str) -> Response:
    return _png(_battle_deck(site, battle)[1], unit)
