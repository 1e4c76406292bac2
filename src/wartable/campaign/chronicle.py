"""The story of a war, to keep. It tells of every army, and has nothing that the GM alone knows."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from wartable.analysis.aftermath import ArmyAfter as ReportedArmy
from wartable.analysis.aftermath import Report, escaped
from wartable.campaign.camp import Camp
from wartable.campaign.store import SavedWar
from wartable.campaign.war import FOR_THE_GM, Army, Engagement, Line, Service, Veteran
from wartable.core.words import counted, listed
from wartable.exchange.printing.press import emblems, paper_named, typeset, without_a_font

TOO_LONG = "The chronicle is too long to set. Download it as Markdown."


@dataclass(frozen=True)
class Mention:
    """A unit or a character, and what is said of them."""

    name: str
    words: str
    emblem: str = ""


@dataclass(frozen=True)
class ArmyInChapter:
    """One army's part of a chapter."""

    army: str
    hue: int
    summary: str
    entries: list[Mention]


@dataclass(frozen=True)
class Chapter:
    title: str
    when: str
    verdict: str
    rolls: list[ArmyInChapter]


@dataclass(frozen=True)
class Chronicle:
    title: str
    subtitle: str
    armies: list[str]
    currency: str
    chapters: list[Chapter]
    ledger: list[tuple[str, str, str, str]]  # the week, the army, what happened and the amount


def _sentences(*parts: str) -> str:
    return " ".join(f"{part[0].upper()}{part[1:].removesuffix('.')}." for part in parts if part)


def _in_battle(report: Report, army: ReportedArmy, hue: int) -> ArmyInChapter:
    units = [unit for unit in army.units if not unit.reserve]
    entries = [
        Mention(unit.name, _sentences(unit.status, f"{report.left(unit)} left" if unit.alive else "")) for unit in units
    ]
    for character in army.characters:
        if not character.reserve and (words := _sentences(character.status, report.deeds(character))):
            entries.append(Mention(character.name, words))
    achieved = [f"Achieved: {report.achieved(objective)}" for objective in army.met]
    return ArmyInChapter(army.name, hue, _sentences(*achieved), entries)


def _battle(camp: Camp, battle: Engagement, report: Report) -> Chapter:
    hues = [list(camp.army_names).index(army) for army in battle.armies]
    rolls = [_in_battle(report, army, hue) for army, hue in zip(report.armies, hues, strict=True)]
    return Chapter(battle.name, f"Week {battle.week}", _sentences(report.result, report.reason), rolls)


def record_in_words(service: Service) -> str:
    if not service.battles:
        return ""
    return _sentences(
        f"{counted(service.battles, 'battle')}, {service.victories or 'none'} won",
        f"Broke {listed(service.broken)}" if service.broken else "",
        f"Led by {listed(service.led_by)}" if service.led_by else "",
    )


def _veteran(camp: Camp, veteran: Veteran) -> Mention:
    card = camp.card(veteran)
    return Mention(veteran.name, _sentences(card.described, record_in_words(veteran.service)), card.emblem)


def _as_it_stands(camp: Camp, army: Army, hue: int) -> ArmyInChapter:
    characters = [character["name"] for character in (*army.heroes, *army.idle)]
    summary = _sentences(
        counted(len(army.units), "unit"),
        f"With {listed(characters)}" if characters else "",
        "" if army.purse is None else f"{camp.money(army.purse)} in the purse",
    )
    return ArmyInChapter(army.name, hue, summary, [_veteran(camp, veteran) for veteran in army.units])


def _ledger_row(camp: Camp, line: Line) -> tuple[str, str, str, str]:
    amount = f"{line.amount:+,}".replace("-", "−") if line.amount else ""
    return str(line.week), camp.army_names.get(line.army or "", ""), line.text, amount


def chronicle_of(saved: SavedWar) -> Chronicle:
    war, camp = saved.war, Camp(saved.war)
    battles = sorted(war.recorded, key=lambda battle: battle.week)
    chapters = [_battle(camp, battle, saved.report(battle.result.report)) for battle in battles if battle.result]
    standing = [_as_it_stands(camp, army, hue) for hue, army in enumerate(war.armies)]
    chapters.append(Chapter("The armies", f"As they stand in week {war.week}", "", standing))
    fallen = [
        ArmyInChapter(army.name, hue, "", [Mention(lost.name, lost.epitaph, "fallen") for lost in army.dead])
        for hue, army in enumerate(war.armies)
        if army.dead
    ]
    if fallen:
        chapters.append(Chapter("The fallen", "In memory", "", fallen))
    return Chronicle(
        title=war.name,
        subtitle=f"A chronicle of {counted(len(battles), 'battle')} in {counted(war.week, 'week')}",
        armies=[army.name for army in war.armies],
        currency=camp.muster.currency,
        chapters=chapters,
        ledger=[_ledger_row(camp, line) for line in reversed(saved.ledger()) if line.army != FOR_THE_GM],
    )


def _paragraphs(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {escaped(chronicle.title)}"
    yield escaped(f"{chronicle.subtitle}, between {listed(chronicle.armies)}.")
    for chapter in chronicle.chapters:
        yield f"## {escaped(chapter.title)}"
        yield escaped(_sentences(chapter.when, chapter.verdict))
        for roll in chapter.rolls:
            yield f"### {escaped(roll.army)}"
            yield escaped(roll.summary)
            yield "\n".join(f"- **{escaped(entry.name)}** {escaped(entry.words)}" for entry in roll.entries)
    yield "## The ledger"
    head = [f"| Week | Army | What happened | {escaped(chronicle.currency)} |", "|--:|---|---|--:|"]
    yield "\n".join(head + [f"| {' | '.join(map(escaped, row))} |" for row in chronicle.ledger])


def as_markdown(chronicle: Chronicle) -> str:
    return "\n\n".join(filter(None, _paragraphs(chronicle))) + "\n"


def as_pdf(chronicle: Chronicle, paper: str) -> bytes:
    settings = {"paper": paper_named(paper), "emblems": emblems(), "warnings": without_a_font(as_markdown(chronicle))}
    with TemporaryDirectory() as folder:
        out = Path(folder, "chronicle.pdf")
        typeset(
            "chronicle.typ",
            out,
            TOO_LONG,
            asdict(chronicle) | settings,
        )
        return out.read_bytes()
