import pytest

import wartable
from tests.analysis.sieges import BREAK_IN, HOLD_OUT, PLAIN, siege
from wartable import BadInput
from wartable.analysis import balance
from wartable.analysis.adjustments import in_words, obvious_changes, one_of_each_kind
from wartable.exchange.scenarios import from_data


def ford(east="Regular", **options):
    def army(name, experience):
        unit = {"ancestry": "Human", "experience": experience, "equipment": "Light", "type": "Archers", "size": "d4"}
        return {"name": name, "units": [{"name": f"{name} Bows", **unit}]}

    sides = [army("East", east), army("West", "Regular")]
    return from_data({"ruleset": "foray5e", "name": "Ford", "options": options, "sides": sides})


def test_the_other_side_is_changed_until_the_chance_is_reached():
    scenario = ford("Elite")
    found = wartable.balance(scenario, "east", 50, seed=1)
    assert found.reached
    assert 1 <= len(found.changes) <= 3
    assert found.scenario.spec.sides[0] == scenario.spec.sides[0]
    assert wartable.forecast(found.scenario, 1500, seed=99).sides[0].win == pytest.approx(0.5, abs=0.07)


def test_a_battle_that_is_already_so_is_left_alone():
    found = wartable.balance(ford(), "West", 50, seed=1)
    assert (found.changes, found.reached) == ([], True)


def test_what_cannot_be_reached_says_how_near_it_got(monkeypatch):
    monkeypatch.setattr(balance, "PATIENCE", 1)
    found = wartable.balance(ford(round_limit=1), "East", 90, seed=1)  # one attack cannot win nine times in ten
    assert not found.reached
    assert found.win < 0.5


@pytest.mark.parametrize(
    ("side", "win", "reason"), [("East", 0, "1 to 99"), ("East", 100, "1 to 99"), ("Up", 50, "side")]
)
def test_bad_input(side, win, reason):
    with pytest.raises(BadInput, match=reason):
        wartable.balance(ford(), side, win)


def test_changes_that_are_alike_are_tried_once_and_on_the_dearest_unit():
    data = ford().spec.written()
    (bows,) = data["sides"][1]["units"]
    data["sides"][1]["units"] += [bows | {"name": "Twins"}, bows | {"name": "Guard", "size": "d6"}]
    assert [each.edit.words for each in one_of_each_kind(from_data(data), 1, False, ())] == [
        "Change Guard from a d6 to a d4",
        "Change Guard from Regular to Green",
        "Leave Guard at home",
        "Leave West Bows at home",
    ]


def words_of(scenario, side, stronger, locks=()):
    return [each.edit.words for each in one_of_each_kind(scenario, side, stronger, (), locks)]


def test_walls_a_countdown_and_a_reserve_are_levers():
    scenario = from_data(siege(host=[PLAIN | {"name": "Rear", "arrives": 3}]))
    assert {"Change Gate from Toughness 24 to 14", "Change “Hold out” from round 4 to 5"} <= {
        *words_of(scenario, 1, False)
    }
    assert {"Change Rear from arriving in round 3 to 2", "Change “Hold out” from round 4 to 5"} <= {
        *words_of(scenario, 0, True)
    }
    assert "Change “Hold out” from round 4 to 3" in words_of(scenario, 1, True)


def test_a_commander_and_a_headcount_are_levers():
    scenario = wartable.quick("300 spearmen", "300 orcs", party="Ann fighter 5", minutes=13)
    changed = {
        each.edit.words: each.scenario.spec.sides[1].units[0] for each in one_of_each_kind(scenario, 1, True, ())
    }
    more = changed["Change Orcs from 300 troops (a d6) to 400 (a d8)"]
    assert (more.troops, more.weight) == (400, 1)
    ((words, led),) = [(words, unit) for words, unit in changed.items() if "commander" in words]
    assert words == f"Change Orcs from a CR {led.commander.cr - 2:g} commander to CR {led.commander.cr:g}"
    without_a_party = wartable.quick("300 spearmen", "300 orcs")
    assert not [words for words in words_of(without_a_party, 1, True) if "commander" in words]
    in_4e = wartable.quick("200 spearmen", "200 soldiers", "warfare4e", minutes=10)
    assert "Change Soldiers from 200 troops (level 4) to 252 (level 5)" in words_of(
        in_4e, 1, True
    )  # 3 levels double it


def test_it_opens_a_gate_that_could_not_be_hurt():
    written = siege(host=[PLAIN | {"name": "Pikes"}])
    written["objectives"][1] = HOLD_OUT | {"when": {"after": 8}}
    found = wartable.balance(from_data(written), "Host", 50, seed=1, jobs=1)
    assert found.reached and not found.reasons
    assert sum(change.startswith("Change Gate from") and "Toughness 24" in change for change in found.changes) == 1


def test_what_is_locked_stays_and_it_says_why_it_failed():
    locks = ["gate", "Guard", "Hold out", "the number of units"]
    found = wartable.balance(from_data(siege()), "Host", 50, lock=locks, seed=1, jobs=1)
    assert (found.reached, found.changes) == (False, [])
    assert found.reasons[0] == "No unit of Host can hurt Gate, which you have locked."
    assert found.reasons[-1] == "Nothing that is not locked is left by which to make Town weaker."
    with pytest.raises(BadInput, match="Did you mean 'Gate'"):
        wartable.balance(from_data(siege()), "Host", 50, lock=["Gat"])


def test_a_locked_roster_neither_gains_nor_loses_a_unit():
    scenario = wartable.quick("300 spearmen", "300 orcs")
    for stronger, word in ((True, "Add "), (False, " at home")):
        assert word in " ".join(words_of(scenario, 1, stronger))
        assert word not in " ".join(words_of(scenario, 1, stronger, ["the number of units"]))


def test_changes_to_one_thing_are_one_line():
    def after(*steps):
        scenario, edits = wartable.quick("200 spearmen", "200 orcs, 100 archers", minutes=24), []
        for stronger, words in steps:
            made = next(each for each in one_of_each_kind(scenario, 1, stronger, ()) if words in each.edit.words)
            scenario, edits = made.scenario, [*edits, made.edit]
        return in_words(edits)

    better = [(True, "to Seasoned"), (True, "to Veteran"), (True, "to Heavy")]
    assert after(*better) == ["Change Orcs from Regular to Veteran and from Medium to Heavy equipment"]
    assert after(better[0], (False, "to Regular")) == []
    assert after(better[0], (False, "Leave Orcs")) == ["Leave Orcs at home"]


def test_odds_that_are_known_are_not_measured_again():
    scenario = ford()
    odds = wartable.forecast(scenario, 2000, seed=5)
    *_, (_, found) = balance.balancing(scenario, balance.Aim("East", 50), 1, None, odds)
    assert (found.win, found.battles, found.reached) == (odds.sides[0].win, 2000, True)


@pytest.mark.parametrize(
    ("written", "offered"),
    [
        (siege(), "Change Gate from Toughness 24 to 14"),
        (
            siege(23) | {"objectives": [BREAK_IN, HOLD_OUT | {"when": {"after": 2}}]},
            "Change “Hold out” from round 2 to 3",
        ),
        (siege(10, [PLAIN | {"name": "Rear", "arrives": 40}]), "Change Rear from arriving in round 40 to "),
    ],
)
def test_the_obvious_change(written, offered):
    scenario = from_data(written)
    assert next(obvious_changes(scenario, wartable.forecast(scenario, 200, seed=1, jobs=1))).edit.words.startswith(
        offered
    )


def test_an_even_battle_has_no_obvious_change():
    assert not list(obvious_changes(ford(), wartable.forecast(ford(), 50, seed=1, jobs=1)))
