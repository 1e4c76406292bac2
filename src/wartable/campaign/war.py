"""A war at one moment. It is saved as JSON, so a field added in a later release needs a default.

Only a `WarChange` changes one, and only its own copy.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Protocol, TypeVar

from pydantic import Field

from wartable.core.contract.campaigning import Missing, Post
from wartable.core.faults import BadInput
from wartable.core.scenario.model import AsTyped, Model

Written = dict[str, Any]  # a part of a scenario, as plain data
Percent = Annotated[int, Field(ge=0, le=100), AsTyped]
Few = Annotated[int, Field(ge=0, le=20), AsTyped]
FORMAT = 2
FOR_THE_GM = "gm"  # in place of an army's id, on a line of the ledger that no seat and no chronicle has
GONE = "That is no longer in the war. Look again."


class Settings(Model):
    """Our rulings, where the sources are silent."""

    season: Annotated[int, Field(ge=1, le=520), AsTyped] = Field(
        13, title="Weeks in a season", description="Upkeep falls due, and the market fills, as each one ends."
    )
    upkeep: bool = Field(True, title="Upkeep falls due", description="A tenth of each unit's cost, from the purse.")
    lose_heart: bool = Field(True, title="Unpaid troops lose heart", description="They fight worse until paid.")
    patience: Few = Field(2, title="Unpaid seasons before troops leave", description="With 0, they never leave.")
    service: Few = Field(
        3, title="Service for a promotion", description="A battle counts 1, and so does a foe broken. 0 needs none."
    )
    market: Few = Field(3, title="Units for hire", description="What a season fills the list up to. 0 adds none.")
    thinning: bool = Field(
        True, title="Deaths thin the market", description="One fewer for each unit killed in the last two seasons."
    )
    ransom: Percent = Field(50, title="Ransom", description="In percent of the prisoners' cost.")
    return_strength: Percent = Field(
        50, title="Strength on coming back", description="In percent, for the ransomed and for a scattered unit."
    )
    stragglers: bool = Field(True, title="The scattered come back", description="In a game where troops scatter.")
    newcomers: bool = Field(
        True,
        title="Newcomers stay",
        description="A prepared scenario's own units, and those brought into a battle, join their army.",
    )


@dataclass
class Service:
    """A unit's record."""

    battles: int = 0
    victories: int = 0
    broken: list[str] = field(default_factory=list)  # the foes that it brought down
    led_by: list[str] = field(default_factory=list)
    earned: int = 0  # towards its next promotion


@dataclass
class Veteran:
    id: str
    unit: Written
    service: Service = field(default_factory=Service)
    missing: Missing = field(default_factory=Missing)
    unpaid: int = 0  # seasons
    in_the_ranks: list[Post] = field(default_factory=list)  # characters for whom it has no post until it grows

    @property
    def name(self) -> str:
        return str(self.unit["name"])


HowLost = Literal["killed", "taken", "prisoner", "scattered", "deserted", "dismissed", "merged", "gone"]
IN_BATTLE: tuple[HowLost, ...] = ("killed", "taken", "prisoner", "scattered")
LOST_AS: dict[HowLost, str] = {
    "killed": "Lost",
    "taken": "Captured",
    "prisoner": "Taken prisoner",
    "scattered": "Scattered",
    "deserted": "Left unpaid",
    "dismissed": "Dismissed",
    "merged": "Merged",
    "gone": "Left the army",
}


@dataclass
class Fallen:
    """A unit that its army has lost. One that is `taken` fights for its captors; a `prisoner` can be ransomed."""

    veteran: Veteran
    fate: HowLost
    week: int
    battle: str = ""  # its name
    by: str = ""  # the unit or character that brought it down, or the unit that it merged into
    captor: str | None = None  # the id of the other army in that battle
    followers: list[tuple[str, str]] = field(default_factory=list)  # the post and id of each who would rejoin it
    lone: bool = False  # it was one character, who is mourned in its place

    @property
    def id(self) -> str:
        return self.veteran.id

    @property
    def name(self) -> str:
        return self.veteran.name

    @property
    def epitaph(self) -> str:
        where = f" at {self.battle}" if self.battle else ""
        word = {"killed": "to", "merged": "into"}.get(self.fate, "by")
        victor = f", {word} {self.by}" if self.by else ""
        return f"{LOST_AS[self.fate]}{where}{victor}, in week {self.week}."


@dataclass
class Mourned:
    """A character whom their army has lost."""

    name: str
    unit: str  # its name. Empty for a hero, and for one who was alone.
    week: int
    battle: str = ""
    by: str = ""
    fate: Literal["killed", "yielded", "dismissed"] = "killed"
    id: str = ""
    character: Written | None = None  # as they last marched. A war of format 1 did not keep this.
    served: tuple[str, str] | None = None  # the id of their unit, and their post in it

    @property
    def epitaph(self) -> str:
        victor = f", to {self.by}" if self.by else ""
        how = {"killed": "Fell", "yielded": "Yielded", "dismissed": "Left the army"}[self.fate]
        where = f" at {self.battle}{victor}" if self.battle else ""
        return f"{f'Of {self.unit}. ' if self.unit else ''}{how}{where}, in week {self.week}."


@dataclass
class Army:
    id: str
    name: str
    purse: int | None = None  # an army without one pays for nothing
    income: int = 0  # each season, if it has a purse
    suggested: tuple[int, int] = (0, 0)  # a purse and an income that suited it as it entered the war
    units: list[Veteran] = field(default_factory=list)
    unrevealed: list[Veteran] = field(default_factory=list)  # known to the GM alone, until they take the field
    heroes: list[Written] = field(default_factory=list)  # the ruleset's `Party`
    idle: list[Written] = field(default_factory=list)  # the `spared` characters who have no unit now
    for_hire: list[Veteran] = field(default_factory=list)
    fallen: list[Fallen] = field(default_factory=list)
    mourned: list[Mourned] = field(default_factory=list)
    recovery: int = 25  # percent of full strength a week
    breaks_at: int | None = None  # percent of losses, as in its last battle
    home_side: int | None = None  # the side of the war's own field on which its units have their spots
    other_keys: Written = field(default_factory=dict)  # of its side, in a ruleset that has some

    @property
    def dead(self) -> list[Fallen | Mourned]:
        """With the characters who yielded, and are as lost."""
        characters = [mourned for mourned in self.mourned if mourned.fate != "dismissed"]
        return [*characters, *(fallen for fallen in self.fallen if fallen.fate == "killed" and not fallen.lone)]


@dataclass
class Result:
    words: str  # "Victory for the Free Towns"
    winner: int | None  # a side
    lost: tuple[int, int]  # units
    reminders: str = ""  # what the ruleset could not carry over, for the notes of the next battle
    report: str = ""  # its key among the war's reports
    healed: bool = False  # the GM had the survivors come home whole
    ending: str = ""  # that report's, by which a battle that has since ended otherwise is known
    fell: tuple[int, int] = (0, 0)  # people, of the units that have a headcount


@dataclass
class Engagement:
    """A battle of the war. Its scenario has its id as `war_battle`."""

    id: str
    name: str
    armies: tuple[str, str]  # their ids, by side
    week: int
    draft: str | None = None
    save: str | None = None
    outdated: bool = False  # the armies have changed since its scenario was drawn up
    result: Result | None = None  # once it is recorded
    plan: int | None = None  # its place among the war's plans, if it was one

    # Until it is recorded
    sent: dict[str, Written] = field(default_factory=dict)  # those who marched, as they were, by id
    at_home: list[str] = field(default_factory=list)  # the ids of those who did not
    joining: dict[str, Written] = field(default_factory=dict)  # the prepared scenario's own, likewise
    all_join: bool = False  # for a battle that was drawn up in format 1, which did not list those
    roll: dict[str, str] = field(default_factory=dict)  # for a scenario that lacks some ids: see `identities.py`


@dataclass
class Plan:
    """A battle that the war has in store."""

    armies: tuple[str, str]  # their ids, by side
    scenario: Written


@dataclass(frozen=True)
class Line:
    """Of the ledger."""

    week: int
    army: str | None  # its id, or `FOR_THE_GM`
    text: str
    amount: int = 0  # what went into its purse, or out


@dataclass
class War:
    name: str
    ruleset: str
    shared: Written  # the homebrew, the options and the field
    armies: list[Army] = field(default_factory=list)
    battles: list[Engagement] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    week: int = 1
    opening: Written | None = None  # the scenario that the war began with, until a battle is recorded
    plans: list[Plan] = field(default_factory=list)
    once_called: dict[str, str] = field(default_factory=dict)  # from a name that was changed to its bearer's id
    asks_about_coins: bool = False  # until the GM has said whether to count them
    taken_back: list[tuple[int, int]] = field(default_factory=list)  # runs of steps whose lines no longer count
    format: int = 1

    def army(self, army: str) -> Army:
        return with_id(self.armies, army)

    @property
    def waiting(self) -> list[Engagement]:
        return [battle for battle in self.battles if not battle.result]

    @property
    def recorded(self) -> list[Engagement]:
        return [battle for battle in self.battles if battle.result]

    @property
    def next_plan(self) -> Plan | None:
        drawn_up = {battle.plan for battle in self.battles}
        return next((plan for number, plan in enumerate(self.plans) if number not in drawn_up), None)

    def battle_known_as(self, stored: str, war_battle: str | None) -> Engagement | None:
        """By the id of a save or a draft, or else by what its scenario says it is, as that may have been copied."""
        own = (battle for battle in self.battles if stored in (battle.save, battle.draft))
        return next(own, None) or next((battle for battle in self.battles if battle.id == war_battle), None)

    def everyone(self) -> Iterator[Veteran]:
        """The living, the lost and those for hire."""
        for army in self.armies:
            yield from (*army.units, *army.unrevealed, *army.for_hire, *(fallen.veteran for fallen in army.fallen))


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_HasId)


def with_id(among: Iterable[T], wanted: str) -> T:
    if (found := next((each for each in among if each.id == wanted), None)) is None:
        raise BadInput(GONE)
    return found


def character_with_id(among: Iterable[Written], wanted: str) -> Written:
    if (found := next((each for each in among if each["id"] == wanted), None)) is None:
        raise BadInput(GONE)
    return found
