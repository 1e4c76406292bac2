"""What a siege costs those inside, and its lifting."""

from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit

SIEGE_DAMAGE = 5


def stop_besieging(state: Battlefield, unit: Unit, name: str, fate: Fate) -> None:
    unit.besieging = tuple(other for other in unit.besieging if other != name)
    if not state.besiegers(state.units[name]):
        fate.tell("The siege of {} is lifted.", name)
