import pytest

from tests.campaign.waging import next_scenario
from tests.web.playing import written
from wartable.analysis.aftermath import as_markdown, report_of
from wartable.core.state.standing import Deed, Standing
from wartable.exchange.scenarios import from_data


def without_ids(draft):
    return [[{**unit, "id": None} for unit in side["units"]] for side in draft["sides"]]


def fought(data):
    battle = from_data(data).start(seed=3)
    battle.give({"do": "hand over", "span": "battle"})
    return battle


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_the_report_and_the_survivors(name):
    battle = fought(written(name))
    referee = battle._referee
    markdown = as_markdown("The war", referee).replace("\\", "")
    assert markdown.startswith(f"# The war\n\nVictory for {battle.winner}. ")
    summary, log = markdown.split("## The log")
    assert log.count("\n- ") > 20
    standings = referee.ruleset.standings(referee.state)
    assert [each.name for each in standings if each.name not in summary] == []

    lost = {each.name for each in standings if not each.character and not each.alive}
    hurt, healed = (next_scenario(referee, wounds=carry) for carry in (True, False))
    for draft in (hurt, healed):
        assert draft["name"] == f"{written(name)['name']}, battle 2"
        winners = next(side for side in draft["sides"] if side["name"] == battle.winner)
        assert lost and winners["units"]
        assert not lost & {unit["name"] for side in draft["sides"] for unit in side["units"]}
    assert without_ids(hurt) != without_ids(healed)


def test_deeds_are_told_once_each():
    report = report_of("War", from_data(written("mirror")).start(seed=1)._referee)
    hero = Standing(
        "Pell",
        0,
        True,
        True,
        1,
        1,
        1200,
        "",
        deeds=(Deed("led", "A"), Deed("won a duel"), Deed("led", "A"), Deed("won a duel"), Deed("led", "A")),
    )
    assert report.deeds(hero) == "Led A 3 times; won a duel twice; dealt 1,200 damage."
    assert (
        report.deeds(hero._replace(dealt=0, deeds=(Deed("led", "Old Guard"), Deed("led", "Guard"))))
        == "Led Old Guard and Guard."
    )
    assert report.deeds(hero._replace(dealt=0, deeds=())) == ""


def test_a_known_battle_is_reported_in_full():
    data = written("mirror")
    data["sides"] = [
        {"name": "# East", "units": [{"name": "<b>A|B</b>", "ancestry": "Orc", "type": "Levies", "size": "d8"}]},
        {
            "name": "West",
            "units": [{"name": "1. *Mob*", "ancestry": "Orc", "type": "Levies", "size": 6, "remaining": 4}],
        },
    ]
    battle = from_data(data).start(seed=1)
    assert report_of("War", battle._referee).result == "The battle is not over"
    battle.give({"do": "call"})
    lines = as_markdown("[War]", battle._referee).splitlines()
    assert lines[0] == r"# \[War\]" and lines[2].startswith("A draw. Round 1.")
    assert r"## \# East" in lines and "None of 1 unit lost." in lines
    assert any(line.startswith(r"| \<b\>A\|B\</b\> |") and line.endswith("| 8 of 8 | 0 |") for line in lines), (
        "\n".join(lines)
    )
    assert any(line.startswith(r"| 1\. \*Mob\* |") and line.endswith("| 4 of 6 | 0 |") for line in lines)
