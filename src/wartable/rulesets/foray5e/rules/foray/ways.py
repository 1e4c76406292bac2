"""The three ways to fight a foray. The one that is chosen stays for the next."""

from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.foray.initiative import roll_if_not_yet
from wartable.rulesets.foray5e.rules.foray.orders import ForayOptions
from wartable.rulesets.foray5e.rules.state import Battlefield

_WAYS = {"tracked": "tracked by Wartable", "own mat": "fought on the table’s own mat", "at once": "fought at once"}


def why_not_change(state: Battlefield, order: ForayOptions) -> str | None:
    if (order.way, order.count_minions, order.party_strength) == (None, None, None):
        return "Give a way, whether to count minions, or the party's strength."
    return None


def change(state: Battlefield, order: ForayOptions, fate: Fate) -> None:
    wanted = {"foray_way": order.way, "count_minions": order.count_minions, "party_strength": order.party_strength}
    options = state.options.model_copy(update={key: value for key, value in wanted.items() if value is not None})
    state.options = options
    if order.way:
        fate.tell("Forays are {}.", _WAYS[order.way])
    if order.count_minions is not None:
        fate.tell("{} keeps count of the minions.", "Wartable" if order.count_minions else "The table")
    if order.party_strength:
        fate.tell_secret(None, "In automatic play, the party is at {}% strength.", order.party_strength)
    if state.foray and options.foray_way == "tracked":
        roll_if_not_yet(state, state.foray, fate)
    elif state.foray:
        state.foray.legendary_due = False
