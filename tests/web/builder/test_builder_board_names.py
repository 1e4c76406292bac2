import pytest

from wartable.web.builder.board import Token


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Light Infantry 2", ["Light", "Infan. 2"]),
        ("Light Cavalry 2", ["Light", "Caval. 2"]),
        ("Light Artillery 12", ["Light", "Arti. 12"]),
        ("Light Infantry", ["Light", "Infantry"]),
        ("Pikes 2", ["Pikes 2"]),
    ],
)
def test_a_numbered_name_on_the_map_keeps_the_word_that_tells_it_apart(name, lines):
    assert Token("", name, 0, "infantry", (0, 0, 1, 1), "").short_name == lines
