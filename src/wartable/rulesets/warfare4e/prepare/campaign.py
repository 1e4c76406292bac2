"""What outlasts a battle: its survivors, and a war of them."""

from wartable.kit import Campaigning, Dealing, Dice, find, held_back, listed
from wartable.rulesets.warfare4e.model.cards import ROLES
from wartable.rulesets.warfare4e.model.scenario import MOST_LEVEL, CommanderSpec, CompanySpec, Spec
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.companies import card_of, price

# The scenario that follows a battle, with those who came through it.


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
    after = spec.with_armies(armies)
    if spec.hold and not find(spec.hold.fortification, [unit.name for unit in alive]):
        after = after.changed(hold=None)
    if idle := [_in_words(pc) for pc in pcs.values() if pc not in leaders.values()]:
        after = after.changed(notes=f"{spec.notes}\nLeft without a company: {listed(idle)}.".strip())
    return after


# A war of companies: hit points come back, levels are earned, and a PC outlives the company that they led.


UNPAID_PENALTY = 2  # to attack and Will
_RISE_WITH_LEVEL = ("hp", "ac", "fortitude", "reflex", "will", "attack", "initiative")


def is_troops(unit: CompanySpec) -> bool:
    return ROLES[unit.role].kind in ("company", "siege")


def strength(spec: Spec, unit: CompanySpec) -> tuple[int, int]:
    hp = card_of(spec, unit).hp
    return unit.remaining or hp, hp


def at_strength(spec: Spec, unit: CompanySpec, hp: int) -> CompanySpec:
    return unit.changed(remaining=hp if hp < card_of(spec, unit).hp else None)


def lose_heart(spec: Spec, unit: CompanySpec) -> CompanySpec:
    own = card_of(spec, unit.changed(mercenaries=None))  # what mercenaries add comes on top of a typed number
    return unit.changed(attack=own.attack - UNPAID_PENALTY, will=max(0, own.will - UNPAID_PENALTY))


def promotion(spec: Spec, unit: CompanySpec) -> Dealing[CompanySpec] | None:
    """A number that was typed rises by as much as the level would have raised it."""
    if not is_troops(unit) or unit.level == MOST_LEVEL:
        return None
    level = unit.level + 1
    before, after = (card_of(spec, CompanySpec(name=unit.name, role=unit.role, level=at)) for at in (unit.level, level))
    more_damage = int(after.damage.average) - int(before.damage.average)
    rises = {key: getattr(after, key) - getattr(before, key) for key in _RISE_WITH_LEVEL}
    rises |= {"average_damage": more_damage, "cost": price(level) - price(unit.level)}
    raised = {key: typed + rise for key, rise in rises.items() if (typed := getattr(unit, key)) is not None}
    damage = unit.damage and str(Dice(unit.damage.sides, unit.damage.bonus + more_damage))
    promoted = unit.changed(level=level, damage=damage, **raised)
    return Dealing(f"Promote to level {level}", f"is promoted to level {level}", promoted)


def prisoners(state: Battlefield) -> list[str]:
    return [unit.name for unit in state.units.values() if unit.status == "captured"]


CAMPAIGNING: Campaigning[Spec, CompanySpec, Battlefield] = Campaigning(
    one_battle_only=[("options", "round_limit"), ("hold",)],
    strength=strength,
    at_strength=at_strength,
    prisoners=prisoners,
    spared="commander",
    is_troops=is_troops,
    lose_heart=lose_heart,
    promotion=promotion,
)
