"""What a war's pages show."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from wartable.analysis.aftermath import report_of
from wartable.campaign.camp import Camp
from wartable.campaign.chronicle import record_in_words
from wartable.campaign.store import SavedWar
from wartable.campaign.war import Army, Engagement, Fallen, Mourned, Veteran, Written
from wartable.core.contract.campaigning import Dealing
from wartable.core.contract.muster import PrintedCard
from wartable.core.scenario.paths import name_at
from wartable.drafts.library import NoSuchDraft
from wartable.drafts.review import Review
from wartable.storage.battles import Listing, NoSuchBattle
from wartable.storage.database import SaveTrouble
from wartable.web.builder.fields import brief, wounds
from wartable.web.frame.rendering import TEMPLATES
from wartable.web.server.site import Site

TEMPLATES.filters.update(record_in_words=record_in_words)


@dataclass(frozen=True)
class Row:
    veteran: Veteran
    card: PrintedCard
    strength: int
    whole: int
    promotion: Dealing[Any] | None


class WarView(Camp):
    """Cards are worked out only for the rows that are shown, so that a long war's page is no slower."""

    def __init__(self, site: Site, saved: SavedWar) -> None:
        super().__init__(saved.war)
        self.site = site
        self.id = saved.id
        self.revision = saved.revision
        self.last_change = saved.last_change

    def hue(self, army: str | None) -> str:
        return f"army-{list(self.army_names).index(army) % 4}" if army in self.army_names else ""

    def link(self, do: str, army: Army | None = None, **fields: str) -> str:
        """To the preview of a change."""
        return "preview?" + urlencode({"do": do, **({"army": army.id} if army else {}), **fields})

    def row(self, veteran: Veteran) -> Row:
        return Row(veteran, self.card(veteran), *self.heads(veteran), self.promotion(veteran))

    @cached_property
    def fallen(self) -> list[tuple[Army, Fallen | Mourned]]:
        """The latest first."""
        everyone = [(army, lost) for army in self.war.armies for lost in army.dead]
        return sorted(everyone, key=lambda each: each[1].week)[::-1]

    def save_of(self, battle: Engagement) -> Listing | None:
        try:
            return self.site.saves.listing(battle.save or "")
        except NoSuchBattle:
            return None

    def is_over(self, save: Listing) -> bool:
        if not save.readable:
            return False
        with self.site.saves.read(save.id) as saved:
            return saved.referee.state.outcome is not None

    def changed_since_recorded(self) -> list[Engagement]:
        return [battle for battle in self.war.recorded if has_changed_since(self.site, battle)]

    def has_draft(self, battle: Engagement) -> bool:
        return has_draft(self.site, battle)


def view_of(site: Site, war: str) -> WarView:
    with site.wars.read(war) as saved:
        return WarView(site, saved)


class ArmyView:
    """For the page of one army, which has all that can be done for it."""

    def __init__(self, view: WarView, army: Army) -> None:
        self.view, self.army = view, army
        self.spec = view.spec_of(army)
        self.review = Review(view.alone(army))

    def dealings(self, veteran: Veteran) -> list[Dealing[Any]]:
        return list(self.view.rules.dealings(self.spec, self.view.unit(veteran), veteran.missing))

    def wounds(self, veteran: Veteran) -> str:
        """Those that its strength does not show."""
        now, whole = self.view.rules.strength(self.spec, self.view.unit(veteran))
        return wounds(self.review, ("sides", 0, "units", self.army.units.index(veteran))) if now == whole else ""

    def about_hero(self, hero: Written) -> str:
        party = self.view.rules.party
        path = ("sides", 0, party.key if party else "", self.army.heroes.index(hero))
        return " · ".join(filter(None, (brief(self.review, path), wounds(self.review, path))))


def name_in_a_list(scenario: Written) -> str:
    """A war's battle is a copy of the scenario that was prepared for it, and has the same name."""
    name = name_at(scenario, ())
    return f"{name} (a war's copy)" if scenario.get("war_battle") else name


def has_draft(site: Site, battle: Engagement) -> bool:
    try:
        return bool(site.library.read(battle.draft or ""))
    except NoSuchDraft:
        return False


def _ending_of(site: Site, save: str) -> str:
    """A battle is read only if it has changed, so that a long war's page is no slower."""
    version = site.saves.version(save)
    if save not in site.endings or site.endings[save][0] != version:
        with site.saves.read(save) as saved:
            site.endings[save] = version, report_of(saved.name, saved.referee).ending
    return site.endings[save][1]


def has_changed_since(site: Site, battle: Engagement) -> bool:
    """Whether a recorded battle has been taken up again, or has ended otherwise. One that is deleted has not."""
    try:
        return bool(battle.result and battle.save and _ending_of(site, battle.save) != battle.result.ending)
    except (NoSuchBattle, SaveTrouble):
        return False
