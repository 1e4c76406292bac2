"""Each change that a war's pages can ask for. The same fields give its preview, and then carry it out."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData, QueryParams

from wartable.campaign import dealings, founding, marching, overruling, recording, seasons
from wartable.campaign.change import Waived, WarChange
from wartable.campaign.store import SavedWar
from wartable.campaign.war import Army, Percent, Settings
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.model import Count, Money, Name, explain
from wartable.core.scenario.spec import AnySpec
from wartable.exchange.scenarios import example
from wartable.web.builder.choices import mended
from wartable.web.frame.forms import text
from wartable.web.server.site import Site
from wartable.web.words.adding import Joined

Fields = FormData | QueryParams

# Each of these takes an army, and then the fields named.
_ARMY_CHANGES: dict[str, tuple[Callable[..., None], tuple[str, ...]]] = {
    "hire": (dealings.hire, ("unit",)),
    "dismiss": (dealings.dismiss, ("unit",)),
    "pay arrears": (dealings.pay_arrears, ("unit",)),
    "promote": (dealings.promote, ("unit",)),
    "deal": (dealings.deal, ("unit", "label")),
    "ransom": (dealings.ransom, ("unit",)),
    "transfer": (dealings.transfer, ("unit", "name", "to")),
    "give command": (dealings.give_command, ("who", "to")),
    "level up": (dealings.level_up, ("who",)),
    "remove hero": (overruling.remove_hero, ("who",)),
    "restore": (overruling.restore, ("unit",)),
    "restore character": (overruling.restore_character, ("who",)),
    "take alive": (overruling.take_alive, ("unit",)),
}
WAIVABLE = ("hire", "pay arrears", "promote", "deal", "ransom")


def typed(kind: Any, fields: Fields, name: str, label: str, *, measure: str = "") -> Any:
    """A number may be followed by its `measure`, as the pages show it."""
    try:
        return TypeAdapter(kind).validate_python(text(fields, name).removesuffix(measure))
    except ValidationError as refusal:
        raise BadInput(f"{label}: {explain(refusal.errors()[0])}") from None


def record_battle(site: Site, change: WarChange, battle: str, *, wounds: bool = True) -> None:
    with site.saves.read(battle) as saved:
        recording.record(change, battle, saved.referee, wounds=wounds)


def scenario_named(site: Site, source: str) -> tuple[AnyRuleset, AnySpec]:
    """A source is "example NAME" or "draft ID"."""
    kind, _, name = source.partition(" ")
    if kind == "draft":
        return founding.read_draft(site.library.get(name))
    scenario = example(name)
    return scenario.ruleset, scenario.spec


def _settings(fields: Fields) -> Settings:
    """A box that is not ticked is not sent."""
    values = {
        key: key in fields
        if field.annotation is bool
        else typed(field.rebuild_annotation(), fields, key, str(field.title))
        for key, field in Settings.model_fields.items()
    }
    return Settings(**values)


def _purse(change: WarChange, army: Army, fields: Fields, suffix: str = "") -> tuple[int | None, int]:
    """With its income."""

    def amount(name: str) -> int | None:
        if not text(fields, name + suffix):
            return None
        return int(typed(Money, fields, name + suffix, f"The {name} of {army.name}", measure=change.muster.currency))

    return amount("purse"), amount("income") or 0


def _set_army(change: WarChange, army: Army, fields: Fields) -> None:
    name, recovery = typed(Name, fields, "name", "The name"), typed(Percent, fields, "recovery", "Recovery")
    overruling.set_purse(change, army, *_purse(change, army, fields), text(fields, "why")[:200])
    overruling.set_army(change, army, name, recovery)


def _carry_out(site: Site, change: WarChange, fields: Fields) -> None:
    match verb := text(fields, "do"):
        case "pass time":
            seasons.pass_time(change, typed(Count, fields, "weeks", "Weeks"))
        case "record":
            record_battle(site, change, text(fields, "battle"))
        case "count coins":
            counts = text(fields, "count") == "yes"
            purses = {army.id: _purse(change, army, fields, f".{army.id}") for army in change.war.armies if counts}
            overruling.count_coins(change, purses or None)
        case "call off":
            marching.call_off(change, text(fields, "battle"))
        case "rulings":
            overruling.set_rulings(change, typed(Name, fields, "name", "The name"), _settings(fields))
        case "add army":
            source, _, side = text(fields, "source").rpartition(" ")
            founding.add_army(change, *scenario_named(site, source), int(side == "1"))
        case "set army":
            _set_army(change, change.war.army(text(fields, "army")), fields)
        case "add troops" | "offer troops":
            army = change.war.army(text(fields, "army"))
            for unit in Joined.war(change, army.id).units(text(fields, "words")):
                overruling.add_unit(change, army, unit, for_hire=verb == "offer troops")
        case "import heroes" if change.hero_importer:
            characters = [mended(change.hero_importer, str(each), fields) for each in fields.getlist("character")]
            overruling.import_heroes(change, change.war.army(text(fields, "army")), characters)
        case _ if verb in _ARMY_CHANGES:
            act, names = _ARMY_CHANGES[verb]
            act(change, change.war.army(text(fields, "army")), *(text(fields, name) for name in names))
        case _:
            raise BadInput("There is no such change.")


def waived_in(fields: Fields) -> Waived:
    return "service" if text(fields, "waived") == "service" else "everything" if "waived" in fields else "nothing"


def asked_for(site: Site, saved: SavedWar, fields: Fields) -> WarChange:
    if text(fields, "do") == "record again":
        with site.saves.read(text(fields, "battle")) as fought:
            return recording.record_again(saved, fought.id, fought.referee)
    if text(fields, "do") == "take back":
        return recording.take_back(saved, text(fields, "battle"))
    change = WarChange(saved.war, waived_in(fields))
    _carry_out(site, change, fields)
    return change
