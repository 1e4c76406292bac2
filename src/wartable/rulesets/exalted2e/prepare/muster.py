"""Between battles: printed sheets, and what the builder offers. An army is counted in members."""

from collections.abc import Sequence
from typing import Any

from wartable.core.dice import added
from wartable.core.faults import Path
from wartable.core.ground import Ground
from wartable.core.muster import Block, Glossary, Muster, PrintedCard
from wartable.core.words import counted
from wartable.rulesets.exalted2e.prepare import printed, recruiting
from wartable.rulesets.exalted2e.prepare.deploy import charm_of, deploy, known, shipped
from wartable.rulesets.exalted2e.prepare.scenario import Company, Side, Spec
from wartable.rulesets.exalted2e.prepare.survivors import survivors
from wartable.rulesets.exalted2e.rules.characters import people_of, role_of
from wartable.rulesets.exalted2e.rules.magnitude import slots
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits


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
    kind = "A character alone" if unit.alone else f"{unit.formation.capitalize()} formation"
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


MUSTER: Muster[Spec, Company, Battlefield] = Muster(
    currency="members",
    card=card,
    cost=lambda spec, company: company.members,
    offers=offers,
    blank=dict,
    recruit=recruiting.recruit,
    raise_army=recruiting.raise_army,
    changes=recruiting.changes,
    survivors=survivors,
    glossary=glossary,
    samples=samples,
    ground=Ground(spot_key="at"),
)
