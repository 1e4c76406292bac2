"""One seat's screen of a battle."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast, get_args
from urllib.parse import urlencode

from wartable.analysis.aftermath import report_of
from wartable.analysis.odds import best_blow, odds_of
from wartable.campaign.store import Belonging, Wars
from wartable.core.battle.log import asked, stakes_of, title_of
from wartable.core.battle.referee import awaited_player
from wartable.core.chance.dice import Dice
from wartable.core.chance.events import Roll
from wartable.core.chance.fate import Choice
from wartable.core.contract.dials import Dial
from wartable.core.orders.commands import Opponent
from wartable.core.scenario.spec import PICTURE
from wartable.core.state.seats import Seat
from wartable.core.state.standing import Standing
from wartable.core.state.state import Order
from wartable.core.story.showing import StoryView
from wartable.core.words import percent
from wartable.storage.battles import SavedBattle
from wartable.web.manual.pages import board_help, rule_link
from wartable.web.server.jobs import Jobs
from wartable.web.server.live import Drawn, seating_of
from wartable.web.table.calling import Totals, totals_of
from wartable.web.table.hints import Hints, hints_for
from wartable.web.table.plain_board import PlainCard, plain_cards
from wartable.web.table.recent import Recent, last_steps
from wartable.web.table.tide_chart import tide_chart

T = TypeVar("T")
_LIKELIHOODS = ((0.3, "unlikely"), (0.7, "a fair chance"), (1.1, "likely"))


class Table:
    """What the templates ask of the battle. Each answer is already cut to what the seat may know."""

    def __init__(self, saved: SavedBattle, seat: Seat, drawn: Drawn | None = None) -> None:
        self._referee = referee = saved.referee
        self._drawn = {} if drawn is None else drawn
        self._seat = seat
        self._board: Any = None
        self._state = state = referee.state
        self.id = saved.id
        self.name = saved.name
        self.portraits = self._once(("portraits",), lambda: saved.portraits)
        self.scenery = saved.written_scenario.get(PICTURE)
        self.ruleset = referee.ruleset
        self.revision = referee.head.revision
        self.seating = seating_of(saved)
        self.step = referee.head.at
        self.begun, self.clock, self.outcome, self.winner = state.begun, state.clock, state.outcome, state.winner
        self.due = referee.due
        self.waiting = referee.step.question is not None
        self.question = referee.question if referee.may_answer(seat) else None
        self.player = awaited_player(referee, seat)
        self.boost = referee.step.boost
        self.award_asked = referee.step.award_asked
        self.roll_place = f"{referee.step.serial}-{len(referee.step.answers)}"
        self.story = StoryView(referee.ruleset, state, seat)
        takes_orders = state.begun and not state.outcome and not self.waiting
        self.acting = takes_orders and seat.commands(self.due)
        self._out_of_turn = takes_orders and bool(self.ruleset.out_of_turn(state))

    def board(self, picked: Mapping[str, str]) -> Any:
        """The field and the orders beside it are drawn from the same one."""
        if self._board is None:
            self._board = self.ruleset.board(self._referee.so_far(), self._seat, picked)
        return self._board

    def plain_cards(self) -> list[PlainCard]:
        return plain_cards(self.ruleset, self._referee.so_far(), self._seat)

    def _once(self, key: tuple[object, ...], work_out: Callable[[], T]) -> T:
        """For the first of this moment's screens that needs it."""
        if key not in self._drawn:
            self._drawn[key] = work_out()
        return cast(T, self._drawn[key])

    def _all_orders(self) -> Sequence[Order]:
        return self._once(("orders",), lambda: self.ruleset.orders(self._state))

    def orders(self) -> list[Order]:
        """Those that this seat may give now."""
        return list(filter(self.may, self._all_orders())) if self.acting else []

    def once_a_side(self, *part: object, caller: Callable[[], str], offers: bool = True) -> str:
        """A `call` block that is drawn for the first of a side's phones, and used for the rest.

        While they can act, its players differ in what they may do, so each has their own of a block with `offers`.
        """
        seat = self._seat
        can_act = seat.commands(self.due) or bool(self.ruleset.out_of_turn(self._state))
        key = (seat.gm, seat.side, seat.holder if offers and can_act else None, *part)
        return self._once(key, caller)

    def has_the_move(self) -> bool:
        """On its side's turn, one player may still have to wait for another."""
        if self.acting and self._seat.holder:
            return any(map(self.may, self._all_orders()))
        return self.acting or self.question is not None

    def may(self, order: Order) -> bool:
        if order.gm_only:
            return self._seat.gm and self.acting
        return (self.acting or self._out_of_turn) and self._referee.may_give(self._seat, order)

    def whose(self, order: Order) -> str:
        """The player or ally whose decision an order is, or else the side."""
        owner = self._referee.owners.of(self.ruleset.actor_of(self._state, order))
        return owner or self._state.sides[self.due or 0]

    def link(self, **picked: object) -> str:
        query = urlencode({key: value for key, value in picked.items() if value not in (None, "")})
        return f"./?{query}" if query else "./"

    def rule(self, label: str) -> str:
        """For one of the ruleset's own labels, and never a name that a user gave."""
        return rule_link(self.ruleset, label)

    def help(self) -> str:
        return board_help(self.ruleset)

    def json(self, order: Order | dict[str, Any]) -> str:
        return json.dumps(order if isinstance(order, dict) else self.ruleset.written(order), ensure_ascii=False)

    def odds(self, order: Order) -> str:
        odds = self._once(("odds", repr(order)), lambda: odds_of(self.ruleset, self._state, order))
        if odds is None:
            return ""
        if all(map(self._seat.knows_numbers, (0, 1))):
            to_hit, harm = percent(odds.hit), f", for {odds.mean:.{2 if odds.mean < 3 else 1}f} {self.ruleset.harm}"
        else:
            to_hit, harm = next(words for limit, words in _LIKELIHOODS if odds.hit < limit), ""
        if not any(odds.damage):
            best = best_blow(self.ruleset, self._state, order)
            harm = "" if best and best.does_more else ", but it can do no harm"
        return f"{to_hit} to hit{harm}"

    def stakes(self, choice: Choice) -> str:
        return stakes_of(choice, self._seat)

    def asked(self, roll: Roll) -> str:
        return asked(roll, self._seat)

    def title_of(self, roll: Roll) -> str:
        return title_of(roll)

    def totals(self, roll: Roll) -> Totals | None:
        return totals_of(roll, self._seat)

    def dice(self, roll: Roll) -> str:
        return str(Dice(roll.sides))

    def waiting_forces(self) -> list[str]:
        return self._referee.waiting_forces() if self.acting else []

    @cached_property
    def recent(self) -> Recent:
        return Recent(self._referee, self._seat, self._once(("steps",), lambda: last_steps(self._referee)))


class Screen:
    """What only the GM's templates ask."""

    def __init__(self, saved: SavedBattle, jobs: Jobs, wars: Wars) -> None:
        self._saved, self._wars = saved, wars
        self._referee = referee = saved.referee
        self.head, self.state = referee.head, referee.state
        written = saved.written_scenario
        self.notes = written.get("notes", "")
        self._is_a_first_battle = bool(written.get("hints"))
        self.standings = referee.ruleset.standings(referee.state)
        self.jobs = jobs.of(saved.id, referee.head.position)
        self.tide = tide_chart(saved, jobs)

    def hints(self) -> Hints | None:
        return hints_for(self._referee) if self._is_a_first_battle else None

    def war_that_differs(self) -> Belonging | None:
        """The war that has recorded another ending of this battle."""
        saved = self._saved
        belongs = self._wars.war_of(saved.id, saved.written_scenario.get("war_battle"))
        return belongs if belongs and belongs.differs_from(report_of(saved.name, self._referee)) else None

    def opponents(self) -> list[str]:
        return [name for name in get_args(Opponent) if name in self._referee.ruleset.offered_tactics]

    def played_by(self, side: int) -> str | None:
        """The opponent's tactics, if it plays the side."""
        return self._referee.tactics_of(side) if self._referee.handed_over(side) else None

    def forces(self, side: int) -> dict[str, str | None]:
        """Each of a side's allied forces, and the opponent's tactics if it plays that."""
        referee = self._referee
        names = (unit.force for unit in self.standings if unit.force and unit.side == side)
        return {name: referee.tactics_of(side, name) if name in referee.played_forces else None for name in names}

    def opponent_waits(self) -> bool:
        return self._referee.opponent_is_due

    def standing(self, name: str) -> Standing | None:
        return next((standing for standing in self.standings if standing.name == name), None)

    def dials(self, name: str) -> Sequence[Dial]:
        return self._referee.ruleset.dials(self._referee.state, name)

    def advice(self) -> Order:
        order: Order = self._referee.ruleset.steady(self._referee.state)
        return order

    def has_big_choice(self) -> bool:
        return bool(self._referee.ruleset.what_ifs(self._referee.state))

    def orders(self) -> list[dict[str, Any]]:
        return self._referee.listed()


def context(
    saved: SavedBattle, seat: Seat, picked: Mapping[str, str], jobs: Jobs, wars: Wars, drawn: Drawn | None = None
) -> dict[str, Any]:
    referee = saved.referee
    return {
        "table": Table(saved, seat, drawn),
        "screen": Screen(saved, jobs, wars) if seat.gm else None,
        "seat": seat,
        "sides": referee.state.sides,
        "picked": picked,
    }
