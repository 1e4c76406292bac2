"""What is kept for speed never changes an answer."""

import pickle
from dataclasses import fields

from tests.rulesets.exalted2e.field import CHAMPION, battle, scenario, unit
from wartable.core.state.state import copied
from wartable.rulesets.exalted2e.rules.units.traits import traits


def test_a_copy_shares_nothing_that_can_change():
    state = battle({"heroes": [CHAMPION]})
    twin = copied(state)
    assert twin == state
    for one in (*twin.units.values(), *twin.people.values()):
        assert not any(isinstance(getattr(one, field.name), list | dict | set) for field in fields(one))
    assert traits(twin, twin.units["West"]).heroes == ("Hero",)
    twin.people["Hero"].role = "sorcerer"
    assert traits(twin, twin.units["West"]).heroes == ()
    assert traits(state, state.units["West"]).heroes == ("Hero",)


def test_a_worker_keeps_its_traits_between_batches_until_a_card_differs():
    state = battle()

    def in_a_worker():
        sent = copied(pickle.loads(pickle.dumps(state)))
        return traits(sent, sent.units["West"])

    assert in_a_worker() is in_a_worker()
    captain = state.people["West Captain"]
    captain.card = captain.card.changed(war=5)
    assert in_a_worker().command == (("Charisma", 3), ("War", 5))


def test_a_charm_that_is_brought_in_again_after_undo_is_the_new_one():
    fought = scenario().start(seed=1)
    late = unit("Late", {"charms": ["Iron Skin"], "motes": 9}, at=[-200, 0])
    for amount in (1, 5):
        homebrew = {"charms": [{"name": "Iron Skin", "kind": "add successes", "amount": amount, "motes": 1}]}
        fought.give({"do": "bring in", "side": "Dawn", "unit": late, "homebrew": homebrew})
        state = fought._referee.state
        [charm] = traits(state, state.units["Late"]).charms_at["attack", None]["Late Captain"]
        assert charm.amount == amount
        fought.undo()
