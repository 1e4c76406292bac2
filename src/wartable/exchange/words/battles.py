"""A whole battle from two lines: the armies on one scale, the party, the kind of fight and its field."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from wartable.core.battle.battle import Scenario
from wartable.core.contract.levy import SAFETY, Levy, PlayerCharacter, Situation, Written
from wartable.core.contract.registry import ruleset_named, rulesets
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput, Fault
from wartable.core.scenario.spec import FORMAT, AnySpec
from wartable.core.state.state import Lists
from wartable.core.troops.catalogue import Troop, troop_catalogue
from wartable.core.troops.reading import Body, Reading
from wartable.core.troops.scale import THIRDS, scale_for, worth_of
from wartable.core.words import find, fold, unknown
from wartable.exchange.scenarios import from_data
from wartable.exchange.words.armies import Raised, levy_of, raise_units, read_for, scale_in_words
from wartable.exchange.words.party import MOST_PCS, Row, character_in, rows_in

SIDES = ("Allies", "Enemies")
USUAL_MINUTES, FEWEST_MINUTES, MOST_MINUTES = 60, 10, 600
FEWEST_UNITS, MOST_UNITS = 1, 20  # usual ones, in the larger army
OVERRUN = 1.5  # an army of so many times the units that the time allows is worth a word
WAGONS = 12

# The players' side is the first. Each kind of fight has the words by which a page offers it.
SITUATIONS = {
    "open field": (Situation("open field"), "Open field"),
    "hold out": (Situation("hold out", 0), "Hold out: the players must last"),
    "ambush": (Situation("ambush", 1), "Ambush: the players spring it"),
    "ambushed": (Situation("ambush", 0), "Ambush: the players walk into it"),
    "siege": (Situation("siege", 1), "Siege: the players attack"),
    "besieged": (Situation("siege", 0), "Siege: the players defend"),
    "escort": (Situation("escort", 0), "Escort: the players guard wagons"),
}


@dataclass(frozen=True, kw_only=True)
class Request:
    ruleset: AnyRuleset
    armies: tuple[str, str]
    party: Sequence[Row] = ()
    heroes: Lists = field(default_factory=dict)  # a party that the GM has already, as a side lists it
    homebrew: Lists = field(default_factory=dict)  # monsters of the GM's own, which the words may name
    fight: str = "open field"
    minutes: float = USUAL_MINUTES
    slowness: float = 1  # how many times the usual seconds this group takes over a decision


@dataclass
class Proposal:
    """As much as could be made of a request, so that a page can show it while it is being typed."""

    armies: list[Raised]
    scale: str = ""
    party_faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on the whole battle
    written: Written | None = None  # None while anything is wrong, or an army is empty

    def scenario(self) -> Scenario:
        """Raises BadInput with every fault. Whatever was assumed is among its warnings."""
        if self.written is None:
            faults = [Fault((), fault, unit=army.name) for army in self.armies for fault in army.faults]
            empty = [army.name for army in self.armies if not (army.units or army.faults)]
            faults += [Fault((), "Say what troops it has, such as 300 militia.", unit=name) for name in empty]
            raise BadInput(faults + [Fault((), fault) for fault in self.party_faults])
        scenario = from_data(self.written)
        notes = [*(note for army in self.armies for note in army.notes), *self.notes]
        return replace(scenario, warnings=(*(Fault((), note, warning=True) for note in notes), *scenario.warnings))


def _party(request: Request, levy: Levy[AnySpec]) -> tuple[list[PlayerCharacter], list[str]]:
    if request.party and levy.classes is None:
        return [], [f"{request.ruleset.title} takes its characters in the builder."]
    if len(request.party) > MOST_PCS:
        return [], [f"A party has at most {MOST_PCS} PCs here. Add the rest in the builder."]
    party: list[PlayerCharacter] = []
    faults = []
    for row in request.party:
        assert levy.classes is not None
        try:
            pc = character_in(row, levy.classes)
        except BadInput as refusal:
            faults.append(str(refusal))
            continue
        if find(pc.name, [other.name for other in party]):
            faults.append(f"Two of the party are called {pc.name}.")
        party.append(pc)
    return party, faults


def _add_what_the_fight_needs(reading: Reading, situation: Situation, levy: Levy[AnySpec]) -> None:
    needed = {"siege": ("keeps", 1) if levy.has_walls else None, "escort": ("wagons", WAGONS)}.get(situation.kind)
    if needed and reading.bodies:
        kind, count = troop_catalogue().kind(needed[0]), needed[1]
        if all(body.troop.kind.arm != kind.arm for body in reading.bodies):
            reading.bodies.append(Body((kind.one if count == 1 else kind.name).title(), Troop.of(kind), count))


def _told_apart(theirs: Reading, ours: Reading) -> Reading:
    """Where both armies have orcs, the second's are Enemy Orcs."""
    names = {fold(body.name) for body in ours.bodies}
    bodies = [replace(body, name=f"Enemy {body.name}") if fold(body.name) in names else body for body in theirs.bodies]
    return replace(theirs, bodies=bodies)


def _fighting(army: Raised) -> list[int]:
    return [place for place, each in enumerate(army.detachments) if each.troop.kind.fights]


def _strung_out(army: Raised, ruleset: AnyRuleset) -> None:
    """The rear half of an ambushed column comes up in the third round."""
    fighting = _fighting(army)
    for place in fighting[(len(fighting) + 1) // 2 :]:
        army.units[place]["arrives"] = 3 * ruleset.round_length


def _wagons(army: Raised) -> Written:
    return next(
        unit for unit, each in zip(army.units, army.detachments, strict=True) if each.troop.kind.arm == "wagons"
    )


def _objectives(scenario: Written, situation: Situation, army: Raised, levy: Levy[AnySpec]) -> list[Written]:
    own, other = (scenario["sides"][side]["name"] for side in (situation.side, 1 - situation.side))
    in_time = {"after": levy.holds_out_for}
    if situation.kind == "hold out":
        return [{"name": "Hold out", "side": own, "when": in_time}]
    if situation.kind != "escort":
        return []
    wagons = _wagons(army)["name"]
    arrival = {"reaches": {"unit": wagons, "place": SAFETY}} if scenario.get("places") else in_time
    return [
        {"name": "Bring the wagons through", "side": own, "when": arrival},
        {"name": "Stop the wagons", "side": other, "when": {"lost": wagons}},
    ]


def _title(readings: Sequence[Reading]) -> str:
    def short(reading: Reading) -> str:
        return reading.name or max(reading.bodies, key=lambda body: (body.count or 0) * body.troop.worth).name

    return " against ".join(short(reading)[:35].strip() for reading in readings)


def _homebrew_in(homebrew: Lists, armies: Sequence[Raised]) -> Lists:
    named = {each.troop.kind.creature for army in armies for each in army.detachments}
    used = {key: [piece for piece in pieces if piece["name"] in named] for key, pieces in homebrew.items()}
    return {key: pieces for key, pieces in used.items() if pieces}


def _usual_units(request: Request, levy: Levy[AnySpec], pcs: int, readings: Sequence[Reading]) -> float:
    """In whole thirds, so that the larger army is cut without rounding."""
    if not FEWEST_MINUTES <= request.minutes <= MOST_MINUTES:
        raise BadInput(f"The minutes to hand are from {FEWEST_MINUTES} to {MOST_MINUTES}.")
    larger = max(worth_of(reading.bodies) for reading in readings)
    units = round(levy.usual_units(request.minutes / request.slowness, pcs, larger) * THIRDS) / THIRDS
    return min(MOST_UNITS, max(FEWEST_UNITS, units))


def _situation(fight: str) -> Situation:
    if (known := find(fight, SITUATIONS)) is None:
        raise BadInput(unknown("kind of fight", fight, SITUATIONS, likeness=0.9))
    return SITUATIONS[known][0]


def blank_spec(ruleset: AnyRuleset, **more: object) -> AnySpec:
    sides = [{"name": name, "units": []} for name in SIDES]
    spec: AnySpec = ruleset.spec_type.model_validate({"ruleset": ruleset.name, "name": "New", "sides": sides, **more})
    return spec


def propose(request: Request) -> Proposal:
    ruleset, levy, situation = request.ruleset, levy_of(request.ruleset), _situation(request.fight)
    party, party_faults = _party(request, levy)
    heroes = [hero for listed in request.heroes.values() for hero in listed]
    spec = blank_spec(ruleset, **request.homebrew)
    ours, theirs = read_for(ruleset, spec, request.armies)
    readings = [ours, _told_apart(theirs, ours)]
    _add_what_the_fight_needs(readings[situation.side], situation, levy)

    usual_units = _usual_units(request, levy, len(party) + len(heroes), readings)
    scale = scale_for([reading.bodies for reading in readings], usual_units)
    spec = spec.model_copy(update={"scale": round(scale)})
    names = [reading.name or usual for reading, usual in zip(readings, SIDES, strict=True)]
    taken = [*names, *(pc.name for pc in party), *(hero["name"] for hero in heroes)]
    commanders = len(party) if levy.classes and levy.classes.command_units else 0
    armies = [
        replace(raise_units(ruleset, spec, reading, scale, taken, fewest), name=name)
        for reading, name, fewest in zip(readings, names, (commanders, 0), strict=True)
    ]
    for army in armies:
        if army.units and not _fighting(army):
            army.faults.append("It needs some troops that can fight.")
    proposal = Proposal(armies, scale_in_words(ruleset, scale), party_faults)
    if (most := max(len(_fighting(army)) for army in armies)) > OVERRUN * usual_units + 1:
        proposal.notes.append(f"With {most} units in one army, it will take more than {request.minutes:g} minutes.")
    if party_faults or any(army.faults or not army.units for army in armies):
        return proposal

    sides = [{"name": army.name, "units": list(army.units)} for army in armies]
    sides[0] |= request.heroes
    if party and levy.classes:
        proposal.notes += levy.classes.join(sides[0], party)
    if situation.kind == "ambush":
        _strung_out(armies[situation.side], ruleset)
    head = {"format": FORMAT, "ruleset": ruleset.name, "name": _title(readings), "scale": spec.scale}
    written: Written = {**head, **_homebrew_in(request.homebrew, armies), "sides": sides}
    levy.set_the_field(written, situation)
    if situation.kind == "escort" and ruleset.muster.ground:  # or they would be through before the armies had met
        _wagons(armies[situation.side])["arrives"] = due = ceil(levy.holds_out_for / 3)
        proposal.notes.append(f"The escort goes ahead, and the wagons come up in {ruleset.clock} {due}.")
    if objectives := _objectives(written, situation, armies[situation.side], levy):
        written["objectives"] = objectives
    proposal.written = written
    return proposal


def games() -> list[AnyRuleset]:
    """Those that take an army in plain words. The first is the usual one."""
    return [ruleset for ruleset in rulesets() if ruleset.muster.levy]


def quick(
    ours: str,
    theirs: str,
    ruleset: str | None = None,
    party: str = "",
    minutes: float = USUAL_MINUTES,
    fight: str = "open field",
) -> Scenario:
    """A battle from each army in plain words. The first is the players'. Raises BadInput with every fault."""
    game = ruleset_named(ruleset) if ruleset else games()[0]
    classes = levy_of(game).classes
    rows = rows_in(party, classes) if classes else [{}] * bool(party.strip())
    return propose(Request(ruleset=game, armies=(ours, theirs), party=rows, fight=fight, minutes=minutes)).scenario()
