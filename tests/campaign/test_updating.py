import pytest

from wartable.campaign.updating import brought_up_to_date

ASH, ELM = {"id": "a", "name": "Ash", "melee": 1}, {"id": "e", "name": "Elm", "melee": 1}


@pytest.mark.parametrize(
    ("was", "copy", "now", "expected"),
    [
        ({"drill": 1, "might": 1}, {"drill": 1, "might": 3}, {"drill": 2}, {"drill": 2}),
        ({"drill": 1, "valor": 1}, {"drill": 1}, {"drill": 2, "valor": 1}, {"drill": 2}),
        ({"traits": ["A", "B"]}, {"traits": ["A", "B", "C"]}, {"traits": ["B", "D"]}, {"traits": ["B", "C", "D"]}),
        ({"size": [2, 3]}, {"size": [2, 4]}, {"size": [3, 2]}, {"size": [3, 2]}),
        ({"commander": ASH}, {"commander": ASH | {"melee": 5}}, {"commander": ELM}, {"commander": ELM}),
        (
            {"heroes": [ASH, ELM]},
            {"heroes": [ASH | {"melee": 5}]},
            {"heroes": [ELM | {"melee": 2}, ASH | {"name": "Ashe"}]},
            {"heroes": [ASH | {"melee": 5, "name": "Ashe"}]},
        ),
    ],
)
def test_the_gms_changes_stay_unless_the_war_has_changed_the_same_thing(was, copy, now, expected):
    assert brought_up_to_date(copy, was, now) == expected
