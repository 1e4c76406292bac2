"""Between battles: printed sheets, and what the builder offers. An army is counted in members."""

from collections.abc import Sequence
from typing import Any

from wartable.kit import (
    Block,
    Fate,
    Forbidden,
    Glossary,
    Ground,
    Muster,
    Path,
    PrintedCard,
    added,
    counted,
    find,
    forbid_errors,
)
from wartable.rulesets.exalted2e.model.scenario import Company, Side, Spec
from wartable.rulesets.exalted2e.model.state import Battlefield, Unit
from wartable.rulesets.exalted2e.prepare import printed, recruiting
from wartable.rulesets.exalted2e.prepare.deploy import Lines, charm_of, deploy, enlist, known, shipped
from wartable.rulesets.exalted2e.prepare.faults import unit_faults
from wartable.rulesets.exalted2e.prepare.levy import LEVY
from wartable.rulesets.exalted2e.rules.character_stats import people_of, role_of
from wartable.rulesets.exalted2e.rules.time.join_war import arrive
from wartable.rulesets.exalted2e.rules.units.magnitude import slots
from wartable.rulesets.exalted2e.rules.units.relays import add_ordinary_relays
from wartable.rulesets.exalted2e.rules.units.traits import traits


def _front(state: Battlefield, unit: Unit) -> Block:
    now, troops, entries = traits(state, unit), unit.troops, printed.unit_entries(state, unit)
    if unit.alone:
        return Block("", [("Magnitude", "0"), ("Health", str(now.track))], entries)
    stats = {
        "Magnitude": now.magnitude,
        "Drill": now.drill,
        "Morale": "fearless" if troops.fearless else now.morale,
        "Endurance": troops.endurance,
        "DV": added(now.defence.dv),
        "Soak": -added(now.defence.soak),
    }
    filled = f"{len(unit.specials)} of {slots(now.magnitude)} filled, with {counted(now.relays, 'relay')}"
    entries += [("Health", f"{counted(now.track, 'level')} a dot"), ("Slots", filled)]
    return Block("", [(name, str(value)) for name, value in stats.items()], entries)


def card(spec: Spec, company: Company) -> PrintedCard:
    first, second = (side.name for side in spec.sides)
    state = deploy(spec.model_copy(update={"sides": [Side(name=first, units=[company]), Side(name=second, units=[])]}))
    unit = state.unit(company.name)
    blocks = [
        Block(
            f"{person.name}, {role_of(unit, person)}",
            printed.person_stats(state, unit, person),
            printed.person_entries(state, unit, person),
        )
        for person in people_of(state, unit)
        if person.role != "relay"
    ]
    if relays := [person for person in state.specials(unit, "relay") if not person.ordinary]:
        rolls = [(one.name, f"command {one.card.charisma + one.card.war}, Valor {one.card.valor}") for one in relays]
        blocks.append(Block("Relays", (), rolls))
    kind = (
        "A character alone" if unit.alone else f"Magnitude {traits(state, unit).magnitude}, {unit.formation} formation"
    )
    members = counted(unit.members, "member")
    return PrintedCard(unit.name, kind, printed.emblem(state, unit), members, [_front(state, unit), *blocks])


def offers(spec: Spec, path: Path) -> Sequence[str]:
    keys = [part for part in path if isinstance(part, str)]
    if len(keys) > 1 and keys[-1] in ("charms", "spells"):
        return sorted(charm.name for charm in known(spec, keys[-1]).values())
    return []


def samples(path: Path) -> dict[str, dict[str, Any]]:
    if path not in (("charms",), ("spells",)):
        return {}
    return {charm.name: charm.written() for charm in getattr(shipped(), str(path[0]))}


def glossary(spec: Spec, company: Company, path: Path) -> Glossary:
    key = str(path[-1])
    if key not in ("charms", "spells") or path[0] == "relays":  # a relay's sheet lists none
        return {}
    charms = [charm_of(charm, spec.numbers) for charm in known(spec, key).values()]
    return {charm.name: (charm.name, printed.charm_words(charm)) for charm in charms}


MUSTER: Muster[Spec, Company] = Muster(
    currency="members",
    card=card,
    cost=lambda spec, company: company.members,
    offers=offers,
    blank=dict,
    recruit=recruiting.recruit,
    raise_army=recruiting.raise_army,
    changes=recruiting.changes,
    glossary=glossary,
    samples=samples,
    levy=LEVY,
    ground=Ground(spot_key="at"),
)


# Joining a battle that is under way.


def bring_in(state: Battlefield, spec: Spec, side: int, company: Company, fate: Fate) -> None:
    spec = spec.model_copy(update={"edges": state.edges})
    forbid_errors(unit_faults(spec, (), company))
    taken = state.names()
    for name in (company.name, *(card.name for _, card in company.characters())):
        if find(name, taken):
            raise Forbidden(f"The name '{name}' is taken.")
        taken.append(name)
    lines = Lines(state.edges)
    for other in state.units.values():
        lines.take(other.side, (round(other.x), round(other.y)))
    unit = enlist(state, spec, side, company, company.at or lines.take_next(side))
    add_ordinary_relays(state, [(unit, company.ordinary_relays)])
    if unit.arrives <= state.clock:
        arrive(state, unit.name, fate)
