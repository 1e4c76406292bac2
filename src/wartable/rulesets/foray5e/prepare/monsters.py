"""Foray commanders from SRD monster records, in the layout of `5e-bits/5e-database`."""

import json
import re
from typing import Any

from pydantic import ValidationError

from wartable.core.dice import Dice
from wartable.core.explaining import explain
from wartable.core.faults import BadInput, Fault
from wartable.core.words import fold, unused
from wartable.rulesets.foray5e.prepare.stat_block import ABILITIES, CommanderSpec
from wartable.rulesets.foray5e.rules.foray.commanders import plain_monster

Record = dict[str, Any]
MOST_BYTES = 5 * 1024 * 1024
_NEEDED = ("name", "armor_class", "hit_points", "challenge_rating")
_ABILITY = {ability[:3].lower(): ability for ability in ABILITIES}


def _modifier(record: Record, ability: str) -> int:
    return (int(record.get(ability.lower(), 10)) - 10) // 2


def _saves(record: Record) -> dict[str, int]:
    trained = {entry["proficiency"]["index"]: entry["value"] for entry in record.get("proficiencies") or []}
    return {
        ability.lower(): trained.get(f"saving-throw-{short}", _modifier(record, ability))
        for short, ability in _ABILITY.items()
    }


def _armor(listed: Any) -> Any:
    """The best of the armor classes listed, as a commander meets the party prepared."""
    return max(entry["value"] for entry in listed) if isinstance(listed, list) else listed


def _damage(action: Record) -> Dice | None:
    """All its kinds of damage together, with the first of any that are a choice. Those behind a save are left out."""
    parts = [part["from"]["options"][0] if "from" in part else part for part in action.get("damage") or []]
    rolls = [Dice.parse(part["damage_dice"]) for part in parts if "dc" not in part]
    return (
        Dice(tuple(side for roll in rolls for side in roll.sides), sum(roll.bonus for roll in rolls)) if rolls else None
    )


def _routines(action: Record) -> list[list[Record]]:
    """Each way to take a Multiattack."""
    if "action_options" in action:
        return [option.get("items", [option]) for option in action["action_options"]["from"]["options"]]
    return [action["actions"]] if action.get("actions") else []


def _attacks(actions: list[Record]) -> list[Record]:
    """The routine that does most damage has its counts. Any other attack is made in place of it."""
    weapons = {
        fold(action["name"]): (action, damage)
        for action in actions
        if "attack_bonus" in action and (damage := _damage(action))
    }
    routines = [{key: 1} for key in weapons]
    for routine in (routine for action in actions for routine in _routines(action)):
        counts: dict[str, int] = {}
        for part in routine:
            # A count such as "1d4" or "Number of Heads" is the GM's to play: it is entered as one.
            count = int(float(part["count"])) if re.fullmatch(r"\d+(\.0)?", str(part["count"])) else 1
            if (key := fold(part["action_name"])) in weapons:
                counts[key] = counts.get(key, 0) + count
        routines.append(counts)
    best = max(routines, key=lambda each: sum(weapons[key][1].average * each[key] for key in each), default={})
    return [
        {"name": action["name"], "bonus": action["attack_bonus"], "damage": str(damage), "count": best.get(key, 0)}
        for key, (action, damage) in weapons.items()
    ]


def _with_spells(record: Record, attacks: list[Record]) -> list[Record]:
    """A record gives no damage for spells, so a caster gets one attack that does what is usual for its CR."""
    casting = [each["spellcasting"] for each in record.get("special_abilities") or [] if "spellcasting" in each]
    usual = plain_monster(CommanderSpec(cr=record["challenge_rating"]).cr or 0).attacks[0]
    armed = sum(Dice.parse(attack["damage"]).average * attack["count"] for attack in attacks)
    if not casting or armed * 2 >= usual.damage.average * usual.count:
        return attacks
    bonus = casting[0].get("modifier", usual.bonus)
    spells = {"name": "Spells", "bonus": bonus, "damage": str(usual.damage), "count": usual.count}
    return [spells, *({**attack, "count": 0} for attack in attacks)]


def _effect(action: Record) -> Record:
    dc, damage = action["dc"], _damage(action)
    effect = {"name": action["name"], "save": _ABILITY[dc["dc_type"]["index"]], "dc": dc["dc_value"]}
    return {**effect, "damage": str(damage), "half": dc.get("success_type") == "half"} if damage else effect


def _commander(record: Record) -> Record:
    actions = record.get("actions") or []
    # A choice of breath weapons is one action with several options.
    options = [option for action in actions if "options" in action for option in action["options"]["from"]["options"]]
    effects = [_effect(action) for action in actions + options if "dc" in action and "attack_bonus" not in action]
    commander = {
        "name": record["name"],
        "cr": record["challenge_rating"],
        "ac": _armor(record["armor_class"]),
        "hp": record["hit_points"],
        "initiative": _modifier(record, "Dexterity"),
        "saves": _saves(record),
        **({"attacks": attacks} if (attacks := _with_spells(record, _attacks(actions))) else {}),
        **({"effects": effects} if effects else {}),
    }
    return CommanderSpec.model_validate(commander).written()


def _read_one(record: Any) -> Record:
    """Raises ValueError with the cause."""
    if not isinstance(record, dict):
        raise ValueError("This is not a monster record.")
    if missing := [key for key in _NEEDED if record.get(key) is None]:
        raise ValueError(f"This is not an SRD monster record: it has no {', '.join(missing)}.")
    try:
        return _commander(record)
    except ValidationError as refusal:
        raise ValueError(" ".join(map(explain, refusal.errors()))) from None
    except (LookupError, TypeError, AttributeError, OverflowError):
        raise ValueError(
            "Its armor class, abilities or actions have a value that is missing or not a number."
        ) from None


def read_monsters(raw: bytes) -> dict[str, dict[str, Any]]:
    """Each monster's name, and its data for a unit's `commander`. Raises BadInput with every fault."""
    if len(raw) > MOST_BYTES:
        raise BadInput("A file of monsters is at most 5 MB.")
    try:
        data = json.loads(raw)
    except json.JSONDecodeError as error:
        raise BadInput([Fault((), f"This is not JSON: {error.msg}.", line=error.lineno)]) from None
    except (ValueError, RecursionError):
        raise BadInput("This is not a JSON file of monsters.") from None
    monsters: dict[str, Record] = {}
    faults = []
    for place, record in enumerate(data if isinstance(data, list) else [data]):
        try:
            commander = _read_one(record)
            monsters[unused(commander["name"], monsters)] = commander
        except ValueError as refusal:
            name = record.get("name") if isinstance(record, dict) else None
            faults.append(Fault((place,), str(refusal), unit=str(name or f"record {place + 1}")[:80]))
    if faults or not monsters:
        raise BadInput(faults or "This file holds no monster.")
    return monsters


def summary(commander: Record) -> str:
    return f"CR {commander['cr']:g}"
