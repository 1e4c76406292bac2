"""The checks that every ruleset passes."""

import json
import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import isclose, sqrt
from random import Random
from typing import Any

from wartable.analysis.odds import Odds, odds_of
from wartable.analysis.trials import Fight
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.referee import Referee
from wartable.core.chance.events import Arrives, Event, Falls, Merges, RoundBegins, RoundEnds, Splits
from wartable.core.chance.quick_fate import QuickFate
from wartable.core.contract import defaults
from wartable.core.contract.defaults import nothing
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Forbidden
from wartable.core.orders.commands import Begin
from wartable.core.scenario.spec import AnySpec
from wartable.core.scenario.story import Objective, StoryEvent, When
from wartable.core.state.seats import GM, Seat
from wartable.core.state.standing import Standing
from wartable.core.state.state import Order, State, copied
from wartable.core.story.plotting import draw_up
from wartable.core.validation import validate
from wartable.exchange.yaml_text import Document, to_yaml

# What is being checked, and the two ways to fight it.


MOST_ORDERS = 50_000
ENDLESS = f"The battle is not over after {MOST_ORDERS:,} orders. Give `end_round` a limit, or mend `defeat`."
NO_ORDERS = "`orders` lists nothing, though the battle is not over. `run_on` must go on to a decision, or to the end."


def require(holds: object, what_to_mend: str) -> None:
    if not holds:
        raise AssertionError(what_to_mend)


@dataclass(frozen=True)
class Subject:
    ruleset: AnyRuleset
    spec: AnySpec
    invariants: Callable[[Any], object]

    def table(self, seed: int) -> Referee:
        return Referee.start(self.ruleset, self.spec, Head(seed), MemoryHistory())

    def states(self, seed: int, tactics: tuple[str, str] = ("careless", "careless")) -> Iterator[State]:
        """The one state of a quick battle, after each of its orders."""
        state = draw_up(self.ruleset, self.spec)
        fight = Fight(self.ruleset, state, str(seed), tactics)
        fight.give([Begin()])
        for _ in range(MOST_ORDERS):
            yield state
            if state.outcome:
                return
            try:
                order = fight.next_order()
            except IndexError:
                require(self.ruleset.orders(state), NO_ORDERS)
                raise
            self.require_legal(state, order, "`orders` or `steady`")
            fight.give([order])
        raise AssertionError(ENDLESS)

    def require_legal(self, state: State, order: Order, source: str) -> None:
        try:
            self.ruleset.check(state, order)
        except Forbidden as refusal:
            raise AssertionError(f"{source} gave '{order}', which `check` forbids: {refusal}") from None

    def saved_and_opened(self, state: State) -> State:
        opened: State = self.ruleset.state_json.validate_json(self.ruleset.state_json.dump_json(state))
        return opened


# The checks that fight quick battles.


SEATS = (GM, Seat(), Seat(side=0, shared=(0, 1)), Seat(side=1))
ATTACKS_SAMPLED = 2000


def _declining(seed: int) -> QuickFate:
    """Like the odds, it declines every offer."""
    return QuickFate(Random(seed), lambda choice: len(choice.options) - 1)


def the_tactics_give_legal_orders_to_the_end(subject: Subject) -> None:
    for seed in range(2):
        for state in subject.states(seed):
            subject.invariants(state)


def a_random_battle_ends(subject: Subject) -> None:
    *_, last = subject.states(1, ("random", "steady"))
    subject.invariants(last)


def a_saved_state_fights_on_like_the_live_one(subject: Subject) -> None:
    for state in islice(subject.states(4), 10, 71, 60):  # after 10 orders, and after 70
        twins = [copied(state), subject.saved_and_opened(state), pickle.loads(pickle.dumps(state))]
        for twin in twins:
            Fight(subject.ruleset, twin, "5", ("steady", "steady")).to_the_end()
        require(
            twins[0] == twins[1] == twins[2],
            "Copies of one state end differently on the same dice. Keep all that the rules read in the state's fields.",
        )


def _require_no_reserve_shown(ruleset: AnyRuleset, state: State, seat: Seat) -> None:
    shown = {
        "units": json.dumps(ruleset.units(state, seat), ensure_ascii=False),
        "board": repr(ruleset.board(state, seat, {})),
        "scene": repr(ruleset.scene(state, seat)),
    }
    if not state.outcome and not seat.gm and seat.commands(state.turn):
        shown["orders"] = " ".join(map(str, ruleset.orders(state)))
    hidden = [unit.name for unit in ruleset.standings(state) if not seat.sees(unit.side, reserve=unit.reserve)]
    for part, text in shown.items():
        for name in hidden:
            require(name not in text, f"`{part}` shows the reserve {name} to a seat that may not know of it.")


def looking_changes_nothing_and_shows_no_reserve(subject: Subject) -> None:
    ruleset = subject.ruleset
    for state in islice(subject.states(6), 0, None, 40):
        before = copied(state)
        for seat in SEATS:
            _require_no_reserve_shown(ruleset, state, seat)
        require(state == before, "`units`, `board`, `orders` or `standings` changes the state. Only read it there.")
        if not state.outcome:
            ruleset.attack_alone(state, ruleset.steady(state), _declining(1))
            for what_if in ruleset.what_ifs(state):
                subject.require_legal(state, what_if.orders[0], "`what_ifs`")
        require(state == before, "`attack_alone`, `steady` or `what_ifs` changes the state. Only read it there.")


def _require_true_odds(ruleset: AnyRuleset, state: State, order: Order, odds: Odds) -> None:
    before, fate = copied(state), _declining(8)
    blows = [blow for _ in range(ATTACKS_SAMPLED) if (blow := ruleset.attack_alone(state, order, fate))]
    require(state == before, "`attack_alone` changes the state. Only read it there.")
    hit = sum(blow.hit for blow in blows) / ATTACKS_SAMPLED
    mean = sum(blow.damage for blow in blows) / ATTACKS_SAMPLED
    variance = sum(chance * (amount - odds.mean) ** 2 for amount, chance in odds.damage.items())
    four_standard_errors = 4 * sqrt(variance / ATTACKS_SAMPLED)
    require(
        isclose(sum(odds.damage.values()), 1)
        and isclose(hit, odds.hit, abs_tol=0.045)
        and isclose(mean, odds.mean, abs_tol=four_standard_errors),
        f"The odds of '{order}' are {odds.hit:.0%} for {odds.mean:.2f}, but it rolls {hit:.0%} for {mean:.2f}. "
        "`attack_alone` must take all its chance from `fate`.",
    )


def the_odds_agree_with_sampling(subject: Subject) -> None:
    ruleset = subject.ruleset
    for state in subject.states(7, ("steady", "steady")):
        if state.outcome:
            break
        order = ruleset.steady(state)
        if (odds := odds_of(ruleset, state, order)) and odds.mean:
            _require_true_odds(ruleset, state, order, odds)
            return
    require(
        ruleset.attack_alone is nothing,
        "`attack_alone` gave no damage for any order of a whole battle, so the odds cannot be checked.",
    )


# The check that the tactics know only what a player of their side knows.


ORDERS_CHECKED = 60


def _with_secrets(ruleset: AnyRuleset, spec: AnySpec) -> AnySpec:
    """Each side gains a reserve and a secret objective, and an event is yet to come."""
    for number in (0, 1):
        sides = list(spec.sides)
        side, enemy = sides[number], sides[1 - number]
        reserve = ruleset.muster.recruit(spec, number).model_copy(update={"arrives": 5 * ruleset.round_length})
        sides[number] = side.model_copy(update={"units": [*side.units, reserve]})
        secret = Objective(name=f"Secret {number}", side=side.name, when=When(lost=enemy.units[0].name), secret=True)
        spec = spec.model_copy(update={"sides": sides, "objectives": [*spec.objectives, secret]})
    event = StoryEvent(name="Yet to come", when=When(cue=True))
    return spec.model_copy(update={"events": [*spec.events, event]})


def _as_known_to(ruleset: AnyRuleset, state: State, side: int) -> State:
    """The same battle, without whatever is hidden from that side."""
    known = copied(state)
    if story := known.story:
        name, plot = state.sides[side], story.plot
        objectives = tuple(each for each in plot.objectives if each.side == name or not each.secret)
        events = tuple(each for each in plot.events if each.name in story.happened)
        story.plot = replace(plot, objectives=objectives, events=events)
    if ruleset.remove is not defaults.refuse:
        for unit in ruleset.standings(state):
            if unit.reserve and unit.alive and not unit.character and (unit.side != side or unit.on_cue):
                ruleset.remove(known, unit.name, QuickFate(Random(0), defaults.first_option))
    return known


def the_tactics_know_no_secret(subject: Subject) -> None:
    """They are given no dice, so an order that follows from the state alone cannot depend on the seed either."""
    ruleset = subject.ruleset
    secretive = replace(subject, spec=_with_secrets(ruleset, subject.spec))
    for name in ["steady", "cunning"] if ruleset.cunning else ["steady"]:
        tactic = ruleset.tactics[name]
        for state in islice(secretive.states(9, (name, name)), ORDERS_CHECKED):
            if state.outcome or state.turn is None:
                continue
            before, known = copied(state), _as_known_to(ruleset, state, state.turn)
            order, fair_order = tactic.order(state, tactic.weights), tactic.order(known, tactic.weights)
            require(state == before, f"`{name}` changes the state. Only read it there.")
            require(
                order == fair_order,
                f"`{name}` gives '{order}', but '{fair_order}' without the enemy's reserves, its secret objectives "
                "and the events to come. Go only by what the side's players know, and roll no dice.",
            )


# The check that a ruleset marks the big moments that its standings show.


def _require_comings_and_goings(before: list[Standing], after: list[Standing], events: Sequence[Event]) -> None:
    gone = {event.who for event in events if isinstance(event, Falls | Merges)}
    arrived = {event.who for event in events if isinstance(event, Arrives)}
    alive = {unit.name for unit in after if unit.alive}
    in_the_open = {unit.name for unit in after if unit.alive and not unit.reserve and not unit.character}
    lost_a_unit = {unit.side for unit in before if unit.name in gone and not unit.character}
    for unit in before:
        with_their_unit = unit.character and unit.side in lost_a_unit  # its signal may stand for theirs
        if unit.alive and unit.name not in alive and not with_their_unit:
            require(unit.name in gone, f"{unit.name} is lost with no signal. Add `fate.signal(Falls(name))` there.")
        if unit.reserve and unit.name in in_the_open:
            require(unit.name in arrived, f"{unit.name} comes with no signal. Add `fate.signal(Arrives(name))` there.")
    split_off = {event.off for event in events if isinstance(event, Splits)}
    for name in in_the_open - {unit.name for unit in before}:
        advice = "Signal `Splits(parent, name)` for a part of a unit, or `Arrives(name)` for fresh troops."
        require(name in arrived | split_off, f"{name} appears with no signal. {advice}")


def _require_rounds_in_order(events: Sequence[Event], clock: int) -> None:
    advice = "Move the clock only with `state.end_round` and then `state.begin_round`."
    marks = [event for event in events if isinstance(event, RoundBegins | RoundEnds)]
    require(marks, f"No round ever begins. {advice}")
    first = marks[0].clock
    for place, mark in enumerate(marks):
        due = (RoundEnds if place % 2 else RoundBegins)(first + place // 2)
        require(mark == due, f"{mark} is signalled where {due} is due. {advice}")
    require(marks[-1].clock == clock, f"The clock ends at {clock}, but its last signal is {marks[-1]}. {advice}")


def the_signals_agree_with_the_standings(subject: Subject) -> None:
    table, pick = subject.table(2), Random(2)
    while not table.state.outcome:
        require(table.head.at < MOST_ORDERS, ENDLESS)
        table.give(pick.choice(table.listed()) if pick.random() < 0.15 else {"do": "auto"})
    steps = table.history.steps(0, table.head.at)
    before = subject.ruleset.standings(table.history.state(0))
    events: list[Event] = []
    for number, step in enumerate(steps):
        events += step.events
        if not step.question:  # an order that waits has changed nothing yet
            after = subject.ruleset.standings(table.history.state(number))
            _require_comings_and_goings(before, after, events)
            before, events = after, []
    _require_rounds_in_order([event for step in steps for event in step.events], table.state.clock)


# The checks of what a GM does: saving, undoing and overriding.


def a_scenario_is_written_as_it_was_read(subject: Subject) -> None:
    written = to_yaml(subject.spec.written())
    read_again, _ = validate(subject.ruleset, Document(written.encode()).data)
    require(read_again == subject.spec, "The scenario changes when it is written and read again. Mend its validators.")


def _require_undo(table: Referee, order: dict[str, Any]) -> None:
    saved = table.ruleset.state_json.dump_json
    before = saved(table.state)
    table.give(order)
    after = table.state
    table.undo()
    require(
        saved(table.state) == before,
        f"Undo does not take back '{order['text']}'. What changes must not be inside a tuple or anything frozen.",
    )
    table.give(order)
    require(
        table.state == after,
        f"'{order['text']}' goes differently on the same dice. Take all chance from `fate`, and keep all in the state.",
    )
    table.undo()


def listed_orders_can_be_given_undone_and_saved(subject: Subject) -> None:
    table, pick = subject.table(3), Random(3)
    for number in range(60):
        if table.state.outcome:
            break
        listed = json.loads(json.dumps(table.listed()))
        if number % 5 == 0:
            for order in pick.sample(listed, min(3, len(listed))):
                _require_undo(table, order)
        table.give(pick.choice(listed) if number % 2 else {"do": "auto"})
        subject.invariants(table.state)
        require(
            subject.saved_and_opened(table.state) == table.state,
            "The state changes when it is saved and opened. Each field must hold just the type that it declares.",
        )


def _any_override(table: Referee, pick: Random) -> dict[str, Any]:
    unit = pick.choice(table.ruleset.standings(table.state))
    dials = table.ruleset.dials(table.state, unit.name)
    if not dials or pick.random() < 0.1:
        return {"do": "remove", "unit": unit.name}
    dial = pick.choice(dials)
    value = pick.choice(dial.choices or (dial.low, dial.high, 1, True, False))
    return {"do": "set", "unit": unit.name, "values": {dial.name: value}}


def the_battle_survives_any_override(subject: Subject) -> None:
    table, pick = subject.table(9), Random(9)
    for _ in range(40):
        if table.state.outcome:
            break
        if not table.step.question:
            override, revision = _any_override(table, pick), table.head.revision
            try:
                table.give(override)
            except Forbidden:
                require(table.head.revision == revision, f"{override} was refused, but changed the battle.")
        subject.ruleset.board(table.state, GM, {})
        if not table.state.outcome:
            require(table.listed(), f"{NO_ORDERS} After an override, that may need `settle`.")
            table.give({"do": "auto"})
