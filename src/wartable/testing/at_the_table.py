"""The checks of what a GM does: saving, undoing and overriding."""

import json
from random import Random
from typing import Any

from wartable.core.faults import Forbidden
from wartable.core.referee import Referee
from wartable.core.seat import GM
from wartable.core.validation import validate
from wartable.files.yaml_text import Document, to_yaml
from wartable.testing.subject import NO_ORDERS, Subject, require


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
