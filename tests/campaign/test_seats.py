"""A player's seat lasts for the war, and knows none of the enemy's secrets."""

import asyncio
import re

import pytest
from fastapi.testclient import TestClient

from tests.campaign.waging import Waged, with_secrets
from tests.web.building import Page
from tests.web.stage.test_stage import open_stage
from wartable.storage.tickets import Ticket
from wartable.web.server.access import WrongSeat, seated_in_war, seated_visitor
from wartable.web.server.live import Visitor


@pytest.fixture
def war(gm):
    return Waged(gm, with_secrets())


def test_a_seat_shows_its_own_history_and_nothing_that_it_has_not_met(war):
    player = war.player()
    before = player.get(player.home).text
    battle = war.battle()
    battle.do("cue", name="SECRET aim")
    war.record(battle)
    war.do("add army", source="example toll-tower 1")
    war.do("pass time", weeks=13)
    war.battle(armies=["Raiders", "Toll Keepers"])
    after = player.get(player.home)
    page = Page(after)
    assert "You faced Axes." in page.text("battles") and "1 battle, none won. Led by Wren." in page.text("units")
    assert "upkeep" in page.text("ledger") and "Carters" in page.text("market")
    for secret in ("SECRET", "7,777", "4,321", "Toll", "987", "abcdef", "Dragon", "entered the war with 3"):
        assert secret not in before + after.text, secret
    assert after.text.count("entered the war") == 1


def test_the_ledger_does_not_quote_the_gms_notes(war):
    player, query = war.player(), f"edit?army={war.army().id}&who={war['Pikes'].id}"
    form = Page(war.client.get(war.page + query)).fields | {"f.sides.0.units.0.notes": "SECRET too", "do": "confirm"}
    war.client.post(war.page + query, data=form)
    assert war["Pikes"].unit["notes"] == "SECRET too"
    assert "SECRET" not in player.get(player.home).text


def test_one_link_leads_to_the_same_part_in_each_battle_and_back(war):
    player = war.player(character="Wren")
    for side, armies in enumerate((["Watch", "Raiders"], ["Raiders", "Watch"])):
        battle = war.battle(armies=armies)
        pages = [player.get(player.home) for _ in range(2)]
        assert {page.url.path for page in pages} == {f"{battle.page}seats/1/"}
        assert f'href="{player.home}army"' in pages[0].text
        with war.site.saves.read(battle.id) as saved:
            assert [(ticket.side, ticket.holder) for ticket in saved.tickets.all()] == [(side, "Wren")]
        war.record(battle)
        assert player.get(player.home).url.path == f"{player.home}army"


def test_a_finished_battle_leads_its_player_to_the_next(war):
    player, battle = war.player(character="Wren"), war.battle()
    seat = player.get(player.home).url.path
    war.record(battle)
    assert player.get(seat).url.path == seat and player.get(f"{seat}next").status_code == 200
    battle = war.battle()
    assert player.get(f"{seat}next").status_code == 410
    assert player.get(seat).url.path == f"{battle.page}seats/1/"


def test_a_player_stays_in_a_battle_that_is_taken_up_again(war):
    player, battle = war.player(), war.battle()
    seat = player.get(player.home).url.path
    war.record(battle)
    war.battle()
    assert battle.post("undo").status_code == 200
    assert player.get(seat).url.path == seat


@pytest.mark.parametrize(("shows", "then"), [("first", "second"), ("neutral", "neutral"), ("everything", "neutral")])
def test_an_open_stage_goes_on_to_the_next_battle_and_knows_no_more_there(app, gm, war, shows, then):
    battle = war.battle(armies=["Watch", "Raiders"])
    gm.post(f"{battle.page}stage-seat", data={"shows": shows})
    stage, absent = open_stage(app, gm, battle), battle.player(app)
    stage.get(f"{stage.home}next")
    war.record(battle)
    battle = war.battle(armies=["Raiders", "Watch"])
    assert stage.get(stage.home).url.path == f"{battle.page}seats/1/"
    assert absent.get(absent.home).url.path == absent.home
    with war.site.saves.read(battle.id) as saved:
        assert [ticket.shows for ticket in saved.tickets.all()] == [then]


def test_a_character_who_stays_at_home_has_no_seat_in_the_battle(war):
    player = war.player(character="Wren")
    war.fight()
    war.take_the_field(war.march(at_home=["Pikes"]))
    assert player.get(player.home).url.path == f"{player.home}army"


def test_a_seat_opens_nothing_else(gm, war):
    player, enemy, other = war.player(), war.player(army=1), Waged(gm, "mirror")
    battle = war.battle()
    for path in ("/", war.path, battle.path, *(war.page + page for page in ("", "seating", "export", "chronicle.md"))):
        assert player.get(path).status_code == 403, path
    assert player.get(enemy.home + "army").status_code == 401
    key = {"Authorization": f"Bearer {player.link.partition('key=')[2]}"}
    assert player.get(f"{other.page}seats/1/army", headers=key).status_code == 403
    assert "SECRET" not in player.get(enemy.home + "army", headers=key).text


@pytest.mark.parametrize(("action", "fields"), [("inviting", {"revoke": 1}), ("delete", {})])
def test_a_seat_that_is_taken_away_is_gone_from_its_battle_too(war, action, fields):
    player = war.player()
    war.battle()
    in_battle = player.get(player.home).url.path
    war.client.post(war.page + action, data=fields)
    for reply in (player.get(player.home), player.get(in_battle)):
        assert reply.status_code == 401 and "revoked" in reply.text


def test_revoke_on_a_battles_page_ends_the_seat_in_the_war(war):
    stays, goes = war.player(), war.player()
    battle = war.battle()
    goes.get(goes.home)
    seating = war.client.get(f"{battle.page}seating").text
    assert "The war has 1 other seat." in seating
    action, number = re.search(
        r'action="(\w+)" data-live data-confirm.*?name="revoke" value="(\d+)"', seating, re.S
    ).groups()
    war.client.post(battle.page + action, data={"revoke": number})
    assert [player.get(player.home).status_code for player in (stays, goes)] == [200, 401]


def test_a_seat_revoked_in_one_battle_is_not_given_again(war):
    player, battle = war.player(), war.battle()
    player.get(player.home)
    war.client.post(battle.page + "seating", data={"revoke": 1})
    assert player.get(player.home).url.path == f"{player.home}army"


def test_a_seat_passes_the_door_of_a_table_that_is_online(app, war):
    war.client.post(war.page + "inviting", data={"public": "https://table.example"})
    link, stranger = war.player().link, TestClient(app, base_url="https://table.example")
    assert link.startswith("https://table.example/wars/")
    assert stranger.get(link.partition("?")[0]).status_code == 401
    assert "Pikes" in stranger.get(link).text


def test_a_wars_ticket_is_no_seat_in_a_battle_of_the_same_id_nor_the_other_way_round():
    of_war, of_battle = Ticket("same", 1, "secret", army="hill"), Ticket("same", 1, "secret", side=0)
    assert seated_in_war("same", Visitor(of_war)) == of_war
    assert asyncio.run(seated_visitor("same", Visitor(of_battle))).ticket == of_battle
    with pytest.raises(WrongSeat, match="not in this war"):
        seated_in_war("same", Visitor(of_battle))
    with pytest.raises(WrongSeat, match="takes you to each of your battles"):
        asyncio.run(seated_visitor("same", Visitor(of_war)))
