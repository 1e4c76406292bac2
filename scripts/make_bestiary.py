"""Writes the bundled bestiary and spells: figures and names, and none of the SRDs' sentences.

    python scripts/make_bestiary.py SRD

SRD is a folder with Open5e's data files for SRD 5.1 in `2014/`, and for SRD 5.2 in `2024/`.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wartable.core.chance.dice import Dice
from wartable.core.contract.creatures import Creature
from wartable.rulesets import foray5e
from wartable.rulesets.foray5e.creatures.account import Account
from wartable.rulesets.foray5e.creatures.formats import databases
from wartable.rulesets.foray5e.creatures.headings import name_and_limits
from wartable.rulesets.foray5e.creatures.moves import area_in
from wartable.rulesets.foray5e.creatures.page import SHORT_ABILITIES, Paragraph, Record
from wartable.rulesets.foray5e.creatures.result import quoted, read_page
from wartable.rulesets.foray5e.creatures.tidying import tidied
from wartable.rulesets.foray5e.model.figures import added_up
from wartable.rulesets.foray5e.model.spells import SRD_2014, SRD_2024, Spell
from wartable.rulesets.foray5e.model.stat_block import ABILITIES, DAMAGE_TYPES

RULESET = Path(foray5e.__file__).parent
SOURCES = {"2014": SRD_2014, "2024": SRD_2024}
DICE = r"\d+d\d+(?: \+ \d+(?!d))?"

ONE, ZONE = {"targets": 1}, {"lasts": "zone"}


def held(condition: str, ends: str = "concentration") -> Record:
    return {"condition": condition, "ends": ends}


def area(feet: int, shape: str) -> Record:
    return {"area": feet, "shape": shape}


# The combat spells, each with the figures that are too freely worded to be read. Rays and darts are added up.
SPELLS: dict[str, Record] = {
    **{
        name: {}
        for name in (
            "Acid Arrow", "Burning Hands", "Chill Touch", "Chromatic Orb", "Circle of Death", "Cone of Cold",
            "Eldritch Blast", "Fire Bolt", "Fireball", "Freezing Sphere", "Guiding Bolt", "Ice Storm", "Flame Strike",
            "Meteor Swarm", "Ray of Frost", "Shocking Grasp", "Sorcerous Burst",
            "Starry Wisp", "Thunderwave", "Vampiric Touch", "Vitriolic Sphere",
        )
    },
    **dict.fromkeys(
        (
            "Blight", "Cure Wounds", "Disintegrate", "Dissonant Whispers", "False Life", "Finger of Death", "Harm",
            "Healing Word", "Inflict Wounds", "Mind Spike", "Poison Spray", "Sacred Flame", "Vicious Mockery",
        ),
        ONE,
    ),
    **dict.fromkeys(("Cloudkill", "Incendiary Cloud", "Insect Plague"), ZONE),
    "Acid Splash": {"targets": 2},
    "Banishment": ONE | held("Incapacitated"),
    "Black Tentacles": area(20, "cube") | ZONE | held("Restrained"),
    "Blade Barrier": area(100, "line") | ZONE,
    "Blindness/Deafness": ONE | held("Blinded", "save"),
    "Call Lightning": area(5, "sphere") | ZONE,
    "Chain Lightning": {"targets": 4},
    "Charm Monster": ONE | {"condition": "Charmed"},
    "Charm Person": ONE | {"condition": "Charmed"},
    "Command": ONE | held("Incapacitated", "target's next turn"),
    "Delayed Blast Fireball": {"damage": "12d6", "damage_type": "fire", "half": True, "concentration": None},
    "Dominate Monster": ONE | held("Charmed"),
    "Dominate Person": ONE | held("Charmed"),
    "Entangle": area(20, "cube") | held("Restrained"),
    "Fear": held("Frightened"),
    "Fire Storm": area(30, "cube"),
    "Flaming Sphere": area(5, "sphere") | ZONE,
    "Grease": area(10, "cube") | {"condition": "Prone"},
    "Heal": ONE | {"healing": "70", "per_level": "10"},
    "Hideous Laughter": ONE | held("Incapacitated", "save"),
    "Hold Monster": ONE | {"roll": "save", "save": "Wisdom"} | held("Paralyzed", "save"),
    "Hold Person": ONE | held("Paralyzed", "save"),
    "Hypnotic Pattern": held("Incapacitated") | {"damage_ends": True},
    "Ice Knife": {"damage": "1d10", "per_level": None},
    "Lightning Bolt": area(100, "line"),
    "Magic Missile": ONE | {"damage": "3d4+3", "per_level": "1d4+1"},
    "Mass Cure Wounds": {"targets": 6},
    "Mass Healing Word": {"targets": 6},
    "Moonbeam": area(5, "cylinder") | ZONE,
    "Phantasmal Killer": ONE,
    "Produce Flame": {"action": None},
    "Ray of Sickness": held("Poisoned", "source's next turn"),
    "Scorching Ray": {"damage": "6d6", "per_level": "2d6"},
    "Shatter": area(10, "sphere"),
    "Spirit Guardians": area(15, "emanation") | {"lasts": "aura"},
    "Spiritual Weapon": {"damage": "1d8", "damage_type": "force", "adds_modifier": True, "per_level": None},
    "Sunbeam": area(60, "line") | held("Blinded", "source's next turn"),
    "Sunburst": area(60, "sphere") | held("Blinded", "save"),
    "Wall of Fire": area(60, "line") | ZONE,
    "Web": area(20, "cube") | held("Restrained") | {"damage": None, "damage_type": None, "half": None},
}  # fmt: skip
# Where the two SRDs differ in such figures. The Sleep of SRD 5.1 counts hit points, which no effect does.
REVISED_SPELLS: dict[str, Record] = {"Acid Splash": {}, "Sleep": held("Incapacitated", "save") | {"damage_ends": True}}
# The transcription of SRD 5.1 has lost the recharge of these.
RECHARGES = {
    "srd_air-elemental_whirlwind": 4,
    "srd_ankheg_acid-spray": 6,
    "srd_dragon-turtle_steam-breath": 5,
    "srd_dust-mephit_blinding-breath": 6,
    "srd_ettercap_web": 5,
    "srd_ghost_possession": 6,
    "srd_giant-spider_web": 5,
    "srd_gibbering-mouther_blinding-spittle": 5,
    "srd_gorgon_petrifying-breath": 5,
    "srd_ice-devil_wall-of-ice": 6,
    "srd_ice-mephit_frost-breath": 6,
    "srd_nalfeshnee_horror-nimbus": 5,
    "srd_steam-mephit_steam-breath": 6,
    "srd_stone-golem_slow": 5,
    "srd_storm-giant_lightning-strike": 5,
    "srd_vrock_spores": 6,
    "srd_water-elemental_whelm": 4,
}


def table(folder: Path, name: str) -> list[Record]:
    return [{"key": row["pk"], **row["fields"]} for row in json.loads((folder / f"{name}.json").read_bytes())]


def spell_figures(row: Record) -> Record:
    text = tidied(row["desc"])
    figures = area_in(Account(Paragraph("", text, "action")).words)
    if re.search(r"(?:melee|ranged) spell attack", text, re.IGNORECASE):
        figures = {"roll": "attack"}
    elif save := re.search(rf"({'|'.join(ABILITIES)}) saving throw", text, re.IGNORECASE):
        figures |= {"roll": "save", "save": save[1].capitalize()}
    hurts = rf"({DICE}) ({'|'.join(DAMAGE_TYPES)})? ?damage"
    if damage := re.search(rf"{hurts}(?: and {hurts}(?! at))?", text, re.IGNORECASE):
        dice = added_up([Dice.parse(roll) for roll in (damage[1], damage[3]) if roll])
        figures |= {"damage": str(dice), "damage_type": damage[2] and damage[2].lower()}
        if figures.get("roll") == "save":
            figures["half"] = "half" in text
    elif gain := re.search(DICE, text):
        key = "temporary_hp" if "temporary" in text.lower() else "healing"
        if "hit points" in text.lower() and "roll" not in figures:
            figures |= {key: gain[0], "adds_modifier": "spellcasting ability modifier" in text or None}
    if row["level"] and (more := re.search(r"increases by (\d+d\d+) for each", row["higher_level"] or "")):
        figures["per_level"] = more[1]
    if row["casting_time"].startswith("bonus"):
        figures["action"] = "bonus action"
    return figures | {"concentration": row.get("concentration") or None}


def spells(folder: Path, source: str) -> Iterator[Record]:
    known = SPELLS | (REVISED_SPELLS if source == SRD_2024 else {})
    for row in table(folder, "Spell"):
        if (given := known.get(row["name"])) is None:
            continue
        figures = spell_figures(row) | given
        if figures.get("roll") == "attack":
            figures |= {"targets": None, "concentration": None}
        if figures.get("targets"):
            figures |= {"area": None, "shape": None}
        spell = {"name": row["name"], "source": source, "level": row["level"], **figures}
        yield Spell.model_validate({key: value for key, value in spell.items() if value is not None}).written()


def records(folder: Path) -> Iterator[Record]:
    """Each monster joined with its traits and actions, as Open5e's version 2 would serve it."""
    parts: dict[str, dict[str, list[Record]]] = defaultdict(lambda: {"traits": [], "actions": []})
    for row in table(folder, "CreatureTrait"):
        parts[row["parent"]]["traits"].append(row)
    for row in table(folder, "CreatureAction"):
        usage = {"type": row["uses_type"], "param": row["uses_param"]}
        if row["key"] in RECHARGES:
            usage = {"type": "recharge", "param": RECHARGES[row["key"]]}
        parts[row["parent"]]["actions"].append({**row, "usage_limits": usage})
    for row in table(folder, "Creature"):
        scores = {ability: row[f"ability_score_{ability}"] for ability in SHORT_ABILITIES.values()}
        saves = {ability: row[f"saving_throw_{ability}"] for ability in SHORT_ABILITIES.values()}
        yield {**row, **parts[row["key"]], "ability_scores": scores, "saving_throws": saves}


def left_out(monster: Creature) -> Iterator[str]:
    """Only the headings, dice and DCs of what is not played are quoted, and none of the SRD's sentences."""
    yield from (sentence for sentence in monster.left_out if "“" not in sentence)
    for heading, *passages in monster.account:
        unplayed = " ".join(passage.words for passage in passages if passage.treatment not in ("played", "not needed"))
        figures = ", ".join(map(quoted, dict.fromkeys(re.findall(rf"{DICE}|DC \d+", unplayed))))
        if heading.treatment != "played":
            yield f"{quoted(heading.words)} is not played. See your book."
        elif unplayed:
            such_as = f", such as {figures}" if figures else ""
            yield f"{quoted(heading.words)} has more in your book than is played{such_as}."


def monsters(folder: Path, source: str) -> Iterator[Record]:
    for record in records(folder):
        monster = read_page(databases.page_of(record))
        block = monster.data
        # Without its text, the name of something that is played would only be said twice.
        played = {each["name"] for each in [*block["attacks"], *block["effects"]]} | {"Multiattack", "Regeneration"}
        names = [feature["name"] for feature in block.pop("features", [])]
        if features := [{"name": name} for name in names if name_and_limits(name)[0] not in played]:
            block["features"] = features
        yield {"source": source, "block": block, "left_out": list(left_out(monster))}


def write(name: str, rows: list[Record]) -> None:
    """A row to a line, so that a change shows which rows it touches."""
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    (RULESET / name).write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    print(f"{name}: {len(rows)}")


def main(srd: Path) -> None:
    # The spells come first, since the monsters cast them.
    all_spells = [spell for year, source in SOURCES.items() for spell in spells(srd / year, source)]
    write("model/spells.json", sorted(all_spells, key=lambda spell: spell["name"]))
    all_monsters = [monster for year, source in SOURCES.items() for monster in monsters(srd / year, source)]
    write("model/bestiary.json", sorted(all_monsters, key=lambda monster: monster["block"]["name"]))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
