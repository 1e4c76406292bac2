"""Adding to an army from the GM's collection."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.campaign.collection.item import SIDE
from wartable.campaign.collection.joining import Joining
from wartable.campaign.overruling import reinforce
from wartable.core.faults import BadInput
from wartable.files.drafts.paths import parsed
from wartable.files.drafts.review import Review
from wartable.web.access import GM_ONLY
from wartable.web.builder.collection_pages import clash_page, item_of, on_offer, take_answers
from wartable.web.forms import Form, text
from wartable.web.rendering import page, see
from wartable.web.site import TheSite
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
    with site.wars.change(war, None) as clerk:
        own = clerk.war.army(army)
        joining = Joining(item, Review(clerk.alone(own)), home, clerk.names())
        if not take_answers(joining, form):
            return clash_page(joining, form)
        try:
            coming = joining.order()
        except BadInput as refusal:
            return clash_page(joining, form, refusal)
        reinforce(clerk, own, coming["army"], coming["homebrew"])
    return see("./")
