"""Adding to an army from the GM's collection."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.campaign.overruling import reinforce
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import parsed
from wartable.drafts.collection import SIDE
from wartable.drafts.from_collection import Joining
from wartable.drafts.review import Review
from wartable.web.builder.collection_pages import clash_page, item_of, on_offer, take_answers
from wartable.web.frame.forms import Form, text
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import TheSite
from wartable.web.wars.views import view_of

router = APIRouter(prefix="/wars/{war}/armies/{army}", dependencies=GM_ONLY)


@router.get("/")
def back_to_the_army(site: TheSite, war: str, army: str) -> Response:
    return see(f"/wars/{war}/army?army={view_of(site, war).war.army(army).id}")


@router.get("/collection")
def offers_page(site: TheSite, war: str, army: str) -> Response:
    view = view_of(site, war)
    offers = [
        (id, item, {home: words for home, words in homes.items() if home in (SIDE, ())})
        for id, item, homes in on_offer(site, Review(view.alone(view.war.army(army))))
    ]
    return page("builder/from_collection.html", offers=offers, layout="", characters=False)


@router.post("/collection")
def add(site: TheSite, war: str, army: str, form: Form) -> Response:
    item, home = item_of(site, text(form, "item")), parsed(text(form, "home"))[:2]
    with site.wars.change(war, None) as change:
        own = change.war.army(army)
        joining = Joining(item, Review(change.alone(own)), home, change.names())
        if not take_answers(joining, form):
            return clash_page(joining, form)
        try:
            coming = joining.order()
        except BadInput as refusal:
            return clash_page(joining, form, refusal)
        reinforce(change, own, coming["army"], coming["homebrew"])
    return see("./")
