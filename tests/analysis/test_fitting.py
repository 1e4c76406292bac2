import pytest

import wartable
from wartable.analysis import balance
from wartable.analysis.breaking_points import breaking_at, breaks_changed
from wartable.exchange.scenarios import from_data


def ford(east=2, west=2, **story):
    def army(name, units):
        unit = {"ancestry": "Human", "experience": "Regular", "equipment": "Light", "type": "Archers", "size": "d4"}
        return {"name": name, "units": [{"name": f"{name} {number}", **unit} for number in range(units)]}

    return from_data({"ruleset": "foray5e", "name": "Ford", "sides": [army("East", east), army("West", west)], **story})


def rout(name, side, enemy, percent, **more):
    return {"name": name, "side": side, "when": {"losses": {"side": enemy, "percent": percent}}, **more}


def test_a_breaking_point_that_is_there_is_brought_forward_and_never_put_back():
    bonus = rout("Bloody them", "East", "West", 90, optional=True)
    before = ford(objectives=[bonus, rout("Rout", "east", "west", 80, reward=5), rout("Scare", "West", "East", 30)])
    after = breaking_at(before, 50)
    expected = [bonus, rout("Rout", "east", "West", 50, reward=5), rout("Scare", "West", "East", 30)]
    assert after.spec == ford(objectives=expected).spec
    assert breaks_changed(before.spec, after.spec) == ["Have West break at 50% losses, not 80%"]


def test_a_battle_is_fitted_to_the_time_and_then_balanced():
    minutes = wartable.forecast(ford(), 100, seed=1).minutes * 0.6
    found = wartable.balance(ford(), "East", 50, minutes=minutes, seed=1)
    assert (found.reached, found.fits) == (True, True)
    assert [objective.name for objective in found.scenario.spec.objectives] == ["Break West", "Break East"]
    assert (
        minutes / 2 < wartable.forecast(from_data(found.scenario.spec.written()), 200, seed=9).minutes < minutes * 1.15
    )


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(balance, "MEASURINGS", [30])
    monkeypatch.setattr(balance, "TOLERANCE", 1)


def test_a_battle_that_fits_already_gets_no_breaking_point(quick):
    found = wartable.balance(ford(), "East", 50, minutes=600, seed=1)
    assert (found.changes, found.fits) == ([], True)


def test_a_time_that_cannot_be_reached_says_so(quick):
    found = wartable.balance(ford(), "East", 50, minutes=0.1, seed=1)  # less than one decision
    assert not found.fits
    assert found.changes == ["Have West break at 10% losses", "Have East break at 10% losses"]


@pytest.mark.parametrize("minutes", [0, -5, float("nan")])
def test_no_time_at_all_is_refused(minutes):
    with pytest.raises(wartable.BadInput, match="more than 0"):
        wartable.balance(ford(), "East", 50, minutes=minutes)


@pytest.mark.parametrize(("named", "left"), [([], 1), (["West 0", "West 1"], 2)])
def test_a_unit_that_the_story_names_is_never_dropped(monkeypatch, named, left):
    monkeypatch.setattr(balance, "MOST_CHANGES", 1)
    events = [{"name": f"{name} fell", "when": {"lost": name}, "say": "Alas."} for name in named]
    found = wartable.balance(ford(east=1, events=events), "East", 50, seed=1)
    assert len(found.scenario.spec.sides[1].units) == left
