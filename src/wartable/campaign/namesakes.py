"""Those in a prepared scenario whom the war knows already: by their ids, or else by the names that they bear."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.campaign.camp import Camp
from wartable.campaign.identities import Listed, everyone_in
from wartable.campaign.war import IN_BATTLE, Army, Engagement, Written
from wartable.core.words import fold
from wartable.drafts.naming import story_pointers


@dataclass(frozen=True)
class Known:
    """A unit or a character of the war, living or dead."""

    id: str
    name: str
    is_unit: bool
    army: Army
    marches_with: str = ""  # their own id, or that of their unit. Empty for one who cannot march.
    words: str = ""  # on why not
    lost_in_battle: bool = False


def everyone_known(camp: Camp) -> Iterator[Known]:
    for army in camp.war.armies:
        for veteran in (*army.units, *army.unrevealed):
            yield Known(veteran.id, veteran.name, True, army, veteran.id)
            for _, character in camp.posts(veteran):
                yield Known(character["id"], character.get("name") or "", False, army, veteran.id)
        for hero in army.heroes:
            yield Known(hero["id"], hero["name"], False, army, hero["id"])
        for character in army.idle:
            yield Known(character["id"], character["name"], False, army, words="At home, without a unit.")
        for fallen in (fallen for fallen in army.fallen if fallen.fate != "taken"):  # its captor has it
            lost = fallen.fate in IN_BATTLE
            yield Known(fallen.id, fallen.name, True, army, words=fallen.epitaph, lost_in_battle=lost)
            for _, character in camp.posts(fallen.veteran):
                words = f"With {fallen.name}. {fallen.epitaph}"
                yield Known(character["id"], character.get("name") or "", False, army, words=words, lost_in_battle=lost)
        for mourned in army.mourned:
            lost = mourned.fate != "dismissed"
            yield Known(mourned.id, mourned.name, False, army, words=mourned.epitaph, lost_in_battle=lost)


@dataclass(frozen=True)
class Namesake:
    """One of a scenario's own, and who that is in the war."""

    listed: Listed
    known: Known
    left_out: str  # why, in words. Empty if the veteran can march for this side, and take the part.
    in_the_story: bool

    @property
    def name(self) -> str:
        return self.listed.name

    @property
    def needs_a_word(self) -> bool:
        """A veteran's own copy, whom the veteran can replace, does not."""
        return bool(self.left_out or self.listed.record.get("id") != self.known.id)


def _why_left_out(away: dict[str, Engagement], listed: Listed, known: Known, army: str | None) -> str:
    if known.words:
        return known.words
    if battle := away.get(known.id):
        return f"Away at {battle.name}."
    if known.army.id != army:
        return f"With {known.army.name}."
    return "Serves in another unit." if listed.unit else ""


def namesakes_in(camp: Camp, scenario: Written, armies: Sequence[str | None], *, by_name: bool) -> list[Namesake]:
    """Of several who bear a name, it means one of that side's own army first, and the living before the dead.

    The characters of a unit that is itself a namesake go where it goes, and are not listed.
    """
    by_id = {known.id: known for known in everyone_known(camp)}
    bearers = defaultdict(list)
    for name, identity in [*((known.name, known.id) for known in by_id.values()), *camp.war.once_called.items()]:
        if name and identity in by_id:
            bearers[fold(name), by_id[identity].is_unit].append(by_id[identity])

    away = camp.away()
    found: list[Namesake] = []
    for listed in everyone_in(camp.ruleset, scenario):
        if found and found[-1].listed.record is listed.unit:
            continue
        army = armies[listed.side]
        alike = bearers[fold(listed.name), listed.is_unit] if by_name else []
        likeliest = min(alike, key=lambda known: (known.army.id != army, not known.marches_with), default=None)
        if known := by_id.get(listed.record.get("id") or "") or likeliest:
            in_the_story = bool(story_pointers(scenario, listed.path, listed.name))
            found.append(Namesake(listed, known, _why_left_out(away, listed, known, army), in_the_story))
    return found
