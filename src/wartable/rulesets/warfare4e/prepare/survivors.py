"""The scenario that follows a battle, with those who came through it."""

from wartable.core.story.opening import held_back
from wartable.core.words import find, listed
from wartable.rulesets.warfare4e.prepare.scenario import CommanderSpec, CompanySpec, Spec
from wartable.rulesets.warfare4e.rules.companies import card_of
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def _veteran(spec: Spec, state: Battlefield, written: CompanySpec, unit: Unit, wounds: bool) -> CompanySpec:
    """It starts where it did before, unless that place may no longer be its own."""
    hosts = [host.name for host in state.units.values() if host.alive and host.side == host.first_side == unit.side]
    came_late = (written.arrives or 0) > 1 or written in state.brought_in
    stays = not came_late and (unit.side == unit.first_side or unit.card.kind == "fortification")
    inside = find(written.inside, hosts) if written.inside and stays else None
    hurt = wounds and unit.hp < min(unit.card.hp, card_of(spec, written).hp)
    at = written.at if stays and not written.inside else None
    return written.changed(at=at, inside=inside, arrives=None, force=unit.force, remaining=unit.hp if hurt else None)


def _in_words(pc: CommanderSpec) -> str:
    details = ", ".join([f"{pc.source} {pc.role}", *pc.powers])
    return f"{pc.name} ({details})"


def survivors(spec: Spec, state: Battlefield, wounds: bool) -> Spec:
    """Captured siege equipment stays with its captors, whose company and commander come back to the ranks."""
    written = {unit.name: unit for _, _, unit in held_back(spec).placed()} | {
        unit.name: unit for unit in state.brought_in
    }
    pcs = {unit.commander.name: unit.commander for unit in written.values() if unit.commander}
    alive = [unit for unit in state.units.values() if unit.alive]
    leaders = {unit.crew or unit.name: pcs[unit.commander] for unit in alive if unit.commander}
    armies: tuple[list[CompanySpec], list[CompanySpec]] = ([], [])
    for unit in alive:
        veteran = _veteran(spec, state, written[unit.name], unit, wounds)
        armies[unit.side].append(veteran.changed(commander=leaders.get(unit.name)))
    after = spec.changed(sides=[side.changed(units=army) for side, army in zip(spec.sides, armies, strict=True)])
    if spec.hold and not find(spec.hold.fortification, [unit.name for unit in alive]):
        after = after.changed(hold=None)
    if idle := [_in_words(pc) for pc in pcs.values() if pc not in leaders.values()]:
        after = after.changed(notes=f"{spec.notes}\nLeft without a company: {listed(idle)}.".strip())
    return after
