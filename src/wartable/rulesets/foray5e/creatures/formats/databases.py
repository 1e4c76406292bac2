"""Records of 5e-database, and of Open5e's versions 1 and 2.

Their attack fields often disagree with their text, and the text is right. So a field is used only where there is no
text, and is then put into words for the reader.
"""

from collections.abc import Iterator
from typing import Any

from wartable.kit import BadInput, Dice
from wartable.rulesets.foray5e.creatures.moves import ATTACK_ROLL
from wartable.rulesets.foray5e.creatures.page import (
    SHORT_ABILITIES,
    Page,
    Paragraph,
    Record,
    Section,
    creature_type_in,
    flies_in,
)
from wartable.rulesets.foray5e.creatures.writer import damage_words

SIGNS = ("armor_class", "hit_points", "challenge_rating")
_LISTS: dict[str, Section] = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus action",
    "reactions": "reaction",
    "legendary_actions": "legendary action",
    "mythic_actions": "mythic action",
    "lair_actions": "lair action",
}
_ACTION_TYPES: dict[str, Section] = {
    "BONUS_ACTION": "bonus action",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary action",
    "LAIR_ACTION": "lair action",
}


def _named(value: Any) -> str:
    """The words of a field that is text, a reference to something with a name, or a list of either."""
    if isinstance(value, list):
        return "; ".join(map(_named, value))
    return str(value.get("name") or value.get("index") or "") if isinstance(value, dict) else str(value or "")


def _saves(record: Record) -> dict[str, int]:
    given = {**(record.get("saving_throws") or {}), **(record.get("saving_throws_all") or {})}
    trained = {each["proficiency"]["index"]: each["value"] for each in record.get("proficiencies") or []}
    saves = {
        ability: given.get(ability, record.get(f"{ability}_save", trained.get(f"saving-throw-{short}")))
        for short, ability in SHORT_ABILITIES.items()
    }
    return {ability: int(bonus) for ability, bonus in saves.items() if bonus is not None}


def _heading(action: Record) -> str:
    usage = action.get("usage") or action.get("usage_limits") or {}
    kind, times = str(usage.get("type")).lower(), usage.get("min_value") or usage.get("times") or usage.get("param")
    limits = []
    if kind.startswith("recharge"):
        limits.append(f"Recharge {times}{'' if times == 6 else '-6'}" if times else "Recharges after a rest")
    elif times:
        limits.append(f"{times}/Day")
    if (cost := action.get("legendary_action_cost") or 1) > 1:
        limits.append(f"Costs {cost} Actions")
    return f"{action['name']} ({', '.join(limits)})" if limits and "(" not in action["name"] else str(action["name"])


def _damage(parts: list[Record]) -> str:
    """The first of any that are a choice."""
    parts = [part["from"]["options"][0] if "from" in part else part for part in parts]
    return " plus ".join(
        damage_words(Dice.parse(part["damage_dice"]), _named(part.get("damage_type")).lower()) for part in parts
    )


def _save(dc: Record, parts: list[Record]) -> str:
    words = f" The target must make a DC {dc['dc_value']} {SHORT_ABILITIES[dc['dc_type']['index']]} saving throw"
    half = ", or half as much on a success" if dc.get("success_type") == "half" else ""
    return f"{words}, taking {_damage(parts)} on a failure{half}." if parts else f"{words}."


def _figures_in_words(action: Record) -> str:
    parts = action.get("damage") or []
    if action.get("damage_dice"):
        parts = [{"damage_dice": f"{action['damage_dice']}+{action.get('damage_bonus') or 0}"}]
    if action.get("attack_bonus") is None:
        return _save(action["dc"], parts) if action.get("dc") else ""
    riders = "".join(_save(part["dc"], [part]) for part in parts if "dc" in part)
    return f"Hit: {_damage([part for part in parts if 'dc' not in part])}.{riders}"


def _multiattack_in_words(action: Record) -> str:
    options = action["action_options"]["from"]["options"] if action.get("action_options") else [{"items": []}]
    routines = [[*(action.get("actions") or []), *option.get("items", [option])] for option in options]
    ways = [" and ".join(f"{part['count']} {part['action_name']} attacks" for part in routine) for routine in routines]
    return f"It makes {', or it makes '.join(ways)}."


def _spells_in_words(casting: Record) -> str:
    """The 2024 records have their lists of spells in the fields alone."""
    lists = []
    for spell in casting.get("spells") or []:
        times = (spell.get("usage") or {}).get("times")
        lists.append(f" {f'{times}/day' if times else 'At will'}: {spell['name']} (level {spell['level']}).")
    return "".join(lists)


def _text(action: Record) -> str:
    text = action.get("desc") or ""
    if not text:
        routine = action.get("actions") or action.get("action_options")
        text = _multiattack_in_words(action) if routine else _figures_in_words(action)
    if text.startswith("Hit:") and action.get("attack_bonus") is not None and not ATTACK_ROLL.search(text):
        text = f"Attack: {int(action['attack_bonus']):+d} to hit. {text}"
    if text.endswith(":") and action.get("spellcasting"):
        text += _spells_in_words(action["spellcasting"])
    return text


def _paragraphs(record: Record) -> Iterator[Paragraph]:
    for key, section in _LISTS.items():
        if section == "legendary action" and record.get("legendary_desc"):
            yield Paragraph("", record["legendary_desc"], section)
        for action in sorted(record.get(key) or [], key=lambda each: each.get("order_in_statblock") or 0):
            # A choice of breath weapons is one action with several options.
            options = action["options"]["from"]["options"] if action.get("options") and not action.get("desc") else []
            for each in [{"usage": action.get("usage"), **option} for option in options] or [action]:
                yield Paragraph(_heading(each), _text(each), _ACTION_TYPES.get(str(each.get("action_type")), section))


def page_of(record: Record) -> Page:
    if missing := [key for key in ("name", *SIGNS) if record.get(key) is None]:
        raise BadInput(f"This monster record has no {', '.join(missing)}.")
    scores, armor = record.get("ability_scores") or record, record["armor_class"]
    defences = record.get("resistances_and_immunities") or record

    def line(key: str) -> str:
        return _named(defences.get(f"{key}_display") or defences.get(key))

    return Page(
        name=str(record["name"]),
        # The best of those listed, as a commander meets the party prepared.
        ac=max(each["value"] for each in armor) if isinstance(armor, list) else armor,
        hp=record["hit_points"],
        cr=record["challenge_rating"],
        creature_type=creature_type_in(_named(record.get("type"))),
        flies=flies_in(record.get("speed") or record),
        scores={ability: int(scores[ability]) for ability in SHORT_ABILITIES.values() if ability in scores},
        saves=_saves(record),
        initiative=record.get("initiative_bonus"),
        resistances=line("damage_resistances"),
        immunities=line("damage_immunities"),
        vulnerabilities=line("damage_vulnerabilities"),
        condition_immunities=line("condition_immunities"),
        paragraphs=list(_paragraphs(record)),
    )
