import re
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

import wartable
from tests.exchange.samples import AWKWARD_NAMES
from tests.helpers import SCENARIOS
from wartable import BadInput
from wartable.core.contract.muster import Block, PrintedCard
from wartable.exchange.printing import press
from wartable.exchange.printing.press import Printed, as_pdf, as_png, card_named, deck, unprintable


def cards_of(name):
    return deck(wartable.load(SCENARIOS / f"{name}.yaml"))


def printed(name, *entries):
    return Printed(PrintedCard(name, "Kind", "infantry", "Price", [Block("", [("Attack", "−1")], entries)]), 0, "Army")


def pages(cards, paper="a4"):
    return PdfReader(BytesIO(as_pdf(cards, "Title", paper))).pages


def squeezed(text):
    return "".join(text.split()).casefold()


@pytest.mark.parametrize(
    ("name", "unit", "words"),
    [
        ("harrow-ford", "Gutter Mob", ["Attack −1", "Toughness 9", "Commander", "Minions"]),
        ("greywatch", "Oaken Shields", ["Heavy Infantry", "Hadric", "Shieldwall Advance", "Break Their Nerve"]),
        ("salt-road", "Salt Levy", ["Magnitude 4", "Ondine", "Tarn", "Glass Storm"]),
    ],
)
def test_each_card_is_whole_on_one_page(name, unit, words):
    cards = cards_of(name)
    texts = [squeezed(page.extract_text()) for page in pages(cards)]
    assert len(texts) <= len(cards) / 2
    said = {}
    for card in (each.card for each in cards):
        parts = [card.name, card.kind, card.price, *("".join(stat) for block in card.blocks for stat in block.stats)]
        parts += [text for block in card.blocks for entry in block.entries for text in entry]
        parts += [block.heading for block in card.blocks]
        assert any(all(squeezed(part) in text for part in parts) for text in texts), card.name
        said[card.name] = squeezed("|".join(parts))
    assert [word for word in words if squeezed(word) not in said[card_named(cards, unit.lower()).card.name]] == []


@pytest.mark.parametrize(("paper", "points"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_the_paper(paper, points):
    (page,) = pages([printed("Pikes")] * 8, paper)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == points


def test_an_unknown_paper_or_unit_is_refused():
    with pytest.raises(BadInput, match="Did you mean 'letter'"):
        as_pdf([printed("Pikes")], "Title", "leter")
    with pytest.raises(BadInput, match="Did you mean 'Pikes'"):
        card_named([printed("Pikes")], "Pike")


def test_names_stay_text_and_notes_stay_off_the_cards():
    names = [*AWKWARD_NAMES, '#panic("x")', "$x$ *b* \\"]
    text = squeezed("".join(page.extract_text() for page in pages([printed(name) for name in names])))
    assert [name for name in names if squeezed(name) not in text] == []
    scenario = wartable.load(SCENARIOS / "mirror.yaml")
    first = scenario.spec.sides[0].units[0]
    scenario.spec.sides[0].units[0] = first.model_copy(update={"notes": "A traitor"})
    assert "traitor" not in str(deck(scenario))


@pytest.mark.parametrize("name", ["W" * 18, "W" * 80, "Wide Wall " * 8])
def test_a_long_name_stays_inside_its_card(name):
    """The name is white on the band, so a clipped one would show in the band's right margin."""
    image = Image.open(BytesIO(as_png(printed(name)))).convert("L")
    millimetre = image.width / 93
    margin = image.crop([round(edge * millimetre) for edge in (88, 5, 90, 14)])
    assert margin.getextrema()[1] < 128


def test_a_card_of_many_traits_is_set_smaller_to_fit_its_page():
    traits = [
        (f"Trait {number}", "It does a thing that takes two lines of the card to tell. " * 2) for number in range(40)
    ]
    small, tall = pages([printed("Long", *traits), printed("Short")])
    heights = {}
    tall.extract_text(visitor_text=lambda text, at, *_: heights.update({text.strip(): at[5]}))
    assert "Short" in small.extract_text()
    assert 800 > heights["Long"] > heights["Trait 39."] > heights["Price"] > 60


def test_a_letter_that_no_font_has_is_a_warning_on_the_page():
    assert unprintable([printed(name) for name in AWKWARD_NAMES]) == []
    assert "has the letters \U0002b81d, so" in unprintable([printed("Ж☃\U0002b81d♞")])[0]
    assert "No font on this computer" in pages([printed("\U0002b81d")])[0].extract_text()


def test_a_large_deck_is_set_in_runs_and_bound_in_order(monkeypatch):
    monkeypatch.setattr(press, "RUN", 16)
    bound = pages([printed(f"Pikes {number}") for number in range(17)], "letter")
    numbers = [list(map(int, re.findall(r"Pikes (\d+)", page.extract_text()))) for page in bound]
    assert numbers == [[*range(8)], [*range(8, 16)], [16]]
    assert {(page.mediabox.width, page.mediabox.height) for page in bound} == {(612, 792)}


@pytest.mark.parametrize(("limit", "most"), [("MOST_SECONDS", 0.001), ("MOST_MEGABYTES", 20)])
def test_cards_that_take_too_much_are_refused_and_the_table_goes_on(monkeypatch, limit, most):
    monkeypatch.setattr(press, limit, most)
    with pytest.raises(BadInput, match="too much text"):
        as_pdf(cards_of("harrow-ford"), "Title", "a4")
