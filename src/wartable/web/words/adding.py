"""The box that adds troops in plain words to a battle, a war's army, or a side of a scenario."""

from dataclasses import dataclass

from fastapi import APIRouter
from fastapi.responses import Response
from starlette.datastructures import FormData

from wartable.campaign.camp import Camp
from wartable.core.battle.referee import Referee
from wartable.core.contract.levy import Written
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import child
from wartable.core.scenario.spec import AnySpec
from wartable.drafts.from_collection import names_in_battle, scenario_now
from wartable.drafts.review import Review
from wartable.exchange.words.armies import Raised, reinforcements, scale_in_words, scale_of
from wartable.web.frame.forms import Form, text
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import changing
from wartable.web.server.site import Site, TheSite
from wartable.web.words.shown import shown

router = APIRouter(dependencies=GM_ONLY)


@dataclass(frozen=True)
class Joined:
    """What new troops would join."""

    ruleset: AnyRuleset
    spec: AnySpec
    taken: list[str]

    @classmethod
    def scenario(cls, review: Review) -> "Joined":
        """A unit may have the name of a piece of homebrew, such as the creature that it is."""
        with_faults_too = [str(child(unit, "name")) for side in (0, 1) for unit in review.army(side)]
        return cls(review.ruleset, review.spec, [*with_faults_too, *(name for _, name in review.spec.names())])

    @classmethod
    def battle(cls, referee: Referee) -> "Joined":
        review = scenario_now(referee)
        return cls(review.ruleset, review.spec, [*cls.scenario(review).taken, *names_in_battle(referee)])

    @classmethod
    def war(cls, camp: Camp, army: str) -> "Joined":
        return cls(camp.ruleset, camp.spec_of(camp.war.army(army)), camp.names())

    def raised(self, words: str) -> Raised:
        return reinforcements(self.ruleset, self.spec, words, self.taken)

    def units(self, words: str) -> list[Written]:
        """Raises BadInput with every fault."""
        raised = self.raised(words)
        if raised.faults or not raised.units:
            raise BadInput("\n".join(raised.faults) or "Say what troops they are, such as 40 knights.")
        return raised.units


def _joined(site: Site, form: FormData) -> Joined:
    if battle := text(form, "battle"):
        with site.saves.read(battle) as saved:
            return Joined.battle(saved.referee)
    if war := text(form, "war"):
        with site.wars.read(war) as waged:
            return Joined.war(Camp(waged.war), text(form, "army"))
    return Joined.scenario(Review(site.library.get(text(form, "draft"))))


@router.post("/troops/preview")
def preview(site: TheSite, form: Form) -> Response:
    joined = _joined(site, form)
    army = shown(joined.ruleset, joined.spec, joined.raised(text(form, "words")))
    scale = scale_in_words(joined.ruleset, scale_of(joined.spec))
    return page("words/added.html", id=text(form, "box"), army=army, scale=scale)


@router.get("/battles/{battle}/troops")
def reinforcements_page(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        return page(
            "words/reinforce.html", battle=battle, sides=saved.referee.state.sides, clock=saved.referee.ruleset.clock
        )


@router.post("/battles/{battle}/troops")
def reinforce(site: TheSite, battle: str, form: Form) -> Response:
    with changing(site, battle, None) as saved:
        referee = saved.referee
        units = Joined.battle(referee).units(text(form, "words"))
        if arrives := text(form, "arrives"):
            units = [unit | {"arrives": arrives} for unit in units]
        side = referee.state.sides[text(form, "side") == "1"]
        referee.give({"do": "bring in", "side": side, "army": {"units": units}})
    return see("./")
