"""Live odds: the same dice, a stale figure, and rest."""

import wartable
from tests.analysis.sieges import siege
from wartable.exchange.scenarios import from_data
from wartable.web.forecast.report import linked
from wartable.web.server import watching
from wartable.web.server.watching import Watch

EVEN = wartable.quick("200 spearmen", "200 soldiers", minutes=24).spec.written()


def worked_out(watch, monkeypatch):
    monkeypatch.setattr(watching, "RESTS_AFTER", float("inf"))
    list(watch.work(None))
    return [forecast.sides[0].win for forecast in watch.now.forecasts]


def test_an_edit_that_changes_nothing_in_the_battle_changes_nothing_in_the_odds(monkeypatch):
    watch = Watch()
    watch.follow(EVEN, {})
    first = worked_out(watch, monkeypatch)
    watch.follow(EVEN | {"name": "Renamed"}, {})
    assert not watch.now.forecasts and watch.before.forecasts
    assert worked_out(watch, monkeypatch) == first and len(first) == 2 and 0.3 < first[1] < 0.7


def test_it_rests_when_no_page_asks_and_drops_what_an_edit_has_outdated(monkeypatch):
    watch = Watch(asked_at=float("-inf"))
    watch.follow(EVEN, {})
    assert list(watch.work(None)) == []

    watch.asked_at = float("inf")
    work, outdated = watch.work(None), watch.now
    next(work)
    watch.follow(EVEN | {"name": "Renamed"}, {})
    list(work)
    assert not outdated.forecasts and watch.now.is_done


def test_a_page_marks_the_old_figure_and_starts_no_work_by_itself(gm, monkeypatch):
    form = {"game": "foray5e", "theirs": "200 orcs", "fight": "open field", "minutes": "24", "page": "a"}
    site = gm.app.state.site
    assert "Working out" in gm.post("/new-battle/preview", data=form | {"ours": "200 spearmen"}).text
    assert site.jobs.all() == []
    worked_out(site.watches._watches["new-a"], monkeypatch)
    assert "Before your last change" in gm.post("/new-battle/preview", data=form | {"ours": "300 spearmen"}).text
    other_window = form | {"ours": "300 spearmen", "page": "b"}
    assert "Before your last change" not in gm.post("/new-battle/preview", data=other_window).text


def test_only_whole_names_are_links():
    links = {"Orcs 1": "/one", "Orcs 12": "/twelve", "No": "/no"}
    assert [piece for piece in linked("Nobody hurt Orcs 12.", links) if piece[1]] == [("Orcs 12", "/twelve")]


def test_a_change_is_offered_only_if_it_changes_the_odds(monkeypatch):
    def offered(power):
        written, watch = siege(), Watch()
        written["sides"][0]["units"][0]["power"] = power
        watch.follow(written, {})
        worked_out(watch, monkeypatch)
        return watch.now.offer and watch.now.offer.change.edit.words

    assert offered(3) == "Change Gate from Toughness 24 to 14"
    assert offered(-20) is None  # no gate is weak enough, and so a longer countdown is no help


def test_stopped_work_leaves_the_home_page_and_5e_offers_no_cunning(gm):
    study = gm.post("/studies", data={"example": "harrow-ford"})
    assert "<option>careless" in study.text and "cunning" not in study.text
    assert study.url.path in gm.get("/").text
    gm.post(f"{study.url.path}forecast", data={"stop": "yes"})
    assert study.url.path not in gm.get("/").text


def test_at_the_table_an_attack_that_can_do_no_harm_says_so(gm):
    def page(toughness):
        written = siege(toughness, options={"turn_order": "free"})
        battle = gm.app.state.site.saves.create(from_data(written), begin=True, seed=1)
        return gm.get(f"/battles/{battle}/", params={"unit": "Ram"}).text

    assert "but it can do no harm" in page(24) and "can do no harm" not in page(23)
