"""Improved Initiative's monsters, players and backups."""

import json
import re
from typing import Any

from wartable.rulesets.foray5e.creatures.page import (
    SHORT_ABILITIES,
    Page,
    Paragraph,
    Record,
    Section,
    creature_type_in,
    flies_in,
    modifier_of,
)

SIGNS = ("HP", "AC", "Abilities")
_IN_A_BACKUP = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters|PlayerCharacters)\..+")
_LISTS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus action",
    "Reactions": "reaction",
    "LegendaryActions": "legendary action",
    "MythicActions": "mythic action",
}


def backed_up(backup: Record) -> list[Any]:
    """The stat blocks in a backup, among its spells, encounters and settings."""
    return [_unwrapped(value) for key, value in backup.items() if _IN_A_BACKUP.fullmatch(key)]


def _unwrapped(value: Any) -> Any:
    try:
        value = json.loads(value) if isinstance(value, str) else value
    except ValueError:
        return value  # to be skipped by name, as any other bad record is
    if isinstance(value, dict) and isinstance(value.get("StatBlock"), dict):
        return {**value["StatBlock"], "Player": "player"}
    return value


def _heading(power: Record) -> str:
    return f"{power['Name']} ({power['Usage'].strip('()')})" if power.get("Usage") else str(power["Name"])


def page_of(record: Record) -> Page:
    scores = {SHORT_ABILITIES[short.lower()]: int(score) for short, score in record["Abilities"].items()}
    rating = record.get("Challenge") or None  # a player's is their level

    def line(key: str) -> str:
        return ", ".join(record.get(key) or [])

    return Page(
        name=str(record["Name"]),
        ac=record["AC"]["Value"],
        hp=record["HP"]["Value"],
        cr=rating,
        level=rating,
        character=record.get("Player") == "player",
        creature_type=creature_type_in(record.get("Type") or ""),
        flies=flies_in(record.get("Speed")),
        scores=scores,
        saves={SHORT_ABILITIES[save["Name"][:3].lower()]: int(save["Modifier"]) for save in record.get("Saves") or []},
        initiative=modifier_of(scores["dexterity"]) + int(record.get("InitiativeModifier") or 0),
        resistances=line("DamageResistances"),
        immunities=line("DamageImmunities"),
        vulnerabilities=line("DamageVulnerabilities"),
        condition_immunities=line("ConditionImmunities"),
        paragraphs=[
            Paragraph(_heading(power), power.get("Content") or "", section)
            for key, section in _LISTS.items()
            for power in record.get(key) or []
        ],
    )
