"""Checks that hold for all pages. `screenshot` checks accessibility, so the other tests cover the states in between."""

import pytest

from tests.browser.screens import barriers, close_drawer, drawer, fight_it_out, press, screenshot
from wartable.drafts.library import Library
from wartable.exchange.scenarios import example

MOST_CONTROLS = 25
CONTROLS = ":is(a[href], button, input, select, textarea, summary):visible"


def test_the_checker_finds_a_barrier(page):
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [rule for _, rule, *_ in barriers(page)] == ["button-name"]


def test_the_pages_round_the_table_are_accessible(page, table):
    for address in ("library", "collection", "wars", "manual/table", "manual/rules/foray5e", "no-such-page"):
        page.goto(f"{table.url}/{address}")
        screenshot(page, f"page-{address.replace('/', '-')}")


@pytest.mark.parametrize("name", ["barrow-gate", "greywatch", "hama-terraces"])
def test_a_battles_drawers_and_pages_are_accessible(page, name):
    page.get_by_role("button", name=f"Fight {example(name).name}").click()
    press(page, "Begin the battle")
    for each in ("log", "story", "odds", "screen"):
        drawer(page, each)
        screenshot(page, f"{name}-{each}")
    close_drawer(page)
    battle = page.url
    fight_it_out(page)
    for address in ("", "seating", "log", "aftermath", "delete"):
        page.goto(battle + address)
        screenshot(page, f"{name}-over-{address}")


@pytest.mark.parametrize("name", ["barrow-gate", "greywatch", "salt-road"])
def test_no_form_of_the_builder_opens_with_more_than_25_controls(page, table, name):
    draft = f"{table.url}/library/{Library(table.data).add(example(name).spec.written())}/"
    page.goto(draft)
    for link in page.locator("#roster .entry[data-pick]").evaluate_all("links => links.map(link => link.href)"):
        page.goto(link)
        assert 0 < page.locator(f".sheet {CONTROLS}").count() <= MOST_CONTROLS, link
    for part in ("options", "story", "sides.0"):
        page.goto(f"{draft}?at={part}")
        screenshot(page, f"{name}-builder-{part}")
