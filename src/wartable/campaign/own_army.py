"""What a player's seat is shown of a war. It is built from what they may know, and holds nothing else."""

from dataclasses import dataclass

from wartable.analysis.aftermath import Report
from wartable.campaign.camp import Camp
from wartable.campaign.store import SavedWar
from wartable.campaign.war import Army, Engagement, Line, Service, Veteran
from wartable.core.contract.muster import PrintedCard
from wartable.core.state.seats import Seat


@dataclass(frozen=True)
class OwnUnit:
    card: PrintedCard
    picture: str | None
    strength: int
    whole: int
    unpaid: bool
    service: Service


@dataclass(frozen=True)
class OwnBattle:
    name: str
    week: int
    enemy: str
    result: str
    won: bool
    achieved: list[str]
    lost: list[str]
    met: list[str]  # the enemy's units that took the field
    broken: list[str]  # those of them that were lost
    deeds: dict[str, str]  # by character


@dataclass(frozen=True)
class OwnArmy:
    war: str
    week: int
    name: str
    currency: str
    purse: int | None
    units: list[OwnUnit]
    characters: list[str]  # those who are in no unit
    for_hire: list[PrintedCard]
    fallen: list[tuple[str, str]]  # each name, and what became of them
    prisoners: list[str]  # those that it holds
    battles: list[OwnBattle]
    ledger: list[Line]


def _unit(camp: Camp, veteran: Veteran) -> OwnUnit:
    picture = camp.unit(veteran).picture
    return OwnUnit(camp.card(veteran), picture, *camp.heads(veteran), bool(veteran.unpaid), veteran.service)


def _battle(battle: Engagement, report: Report, side: int) -> OwnBattle:
    seat, own, enemy = Seat(side=side), report.armies[side], report.armies[1 - side]
    met = [unit for unit in enemy.units if seat.sees(unit.side, reserve=unit.reserve, on_cue=unit.on_cue)]
    return OwnBattle(
        name=battle.name,
        week=battle.week,
        enemy=enemy.name,
        result=report.result,
        won=report.winner == side,
        achieved=[report.achieved(objective) for objective in own.met],
        lost=[unit.name for unit in own.lost if not (unit.left or unit.on_cue)],
        met=[unit.name for unit in met],
        broken=[unit.name for unit in met if not unit.alive and not unit.left],
        deeds={character.name: deeds for character in own.characters if (deeds := report.deeds(character))},
    )


def own_army(saved: SavedWar, army: Army) -> OwnArmy:
    war, camp = saved.war, Camp(saved.war)
    fought = [(battle, battle.result.report) for battle in war.battles if battle.result and army.id in battle.armies]
    lost_alive = [fallen for fallen in army.fallen if fallen.fate in ("taken", "prisoner", "scattered", "deserted")]
    return OwnArmy(
        war=war.name,
        week=war.week,
        name=army.name,
        currency=camp.muster.currency,
        purse=army.purse,
        units=[_unit(camp, veteran) for veteran in army.units],
        characters=[character["name"] for character in (*army.heroes, *army.idle)],
        for_hire=[camp.card(veteran) for veteran in army.for_hire],
        fallen=[(lost.name, lost.epitaph) for lost in (*army.dead, *lost_alive)],
        prisoners=[prisoner.name for _, prisoner in camp.held_by(army)],
        battles=[_battle(battle, saved.report(key), battle.armies.index(army.id)) for battle, key in fought],
        ledger=[line for line in saved.ledger() if line.army == army.id],
    )
