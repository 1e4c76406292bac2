"""The bundled monsters of the SRDs. `scripts/make_bestiary.py` writes them."""

import json
from functools import cache
from importlib.resources import files

from wartable.core.creatures import Creature
from wartable.rulesets.foray5e.prepare.creatures.reader import as_creature

_SOLDIERS = (
    "captain",
    "veteran",
    "knight",
    "gladiator",
    "berserker",
    "assassin",
    "mage",
    "archmage",
    "priest",
    "guard",
)
_WOODLANDERS = ("scout", "druid", "mage", "archmage", "knight", "veteran", "assassin", "unicorn", "dryad")
# Words in the names of those who might command a unit of each ancestry, besides the name of the ancestry itself.
_COMMANDERS_OF = {
    "Bugbear": ("hobgoblin", "ogre", "ettin", "oni"),
    "Dragonborn": ("dragon", *_SOLDIERS),
    "Dwarf": ("duergar", "azer", "golem", *_SOLDIERS),
    "Elf": ("drow", "drider", *_WOODLANDERS),
    "Winged Elf": ("couatl", "deva", "djinni", *_WOODLANDERS),
    "Ghoul": ("ghast", "wight", "wraith", "vampire", "lich"),
    "Gnoll": ("lamia", "vrock", "hezrou", "glabrezu", "nalfeshnee", "marilith", "balor"),
    "Gnome": ("mage", "archmage", "golem", "guardian", "spy"),
    "Goblin": ("hobgoblin", "bugbear", "worg", "ogre", "hag", "oni"),
    "Hobgoblin": ("bugbear", "oni", "devil", "erinyes", *_SOLDIERS),
    "Human": _SOLDIERS,
    "Kobold": ("dragon", "wyvern"),
    "Lizardfolk": ("black", "naga", "hydra", "druid"),
    "Ogre": ("oni", "ettin", "hill", "stone", "frost", "fire"),
    "Orc": ("ogre", "ettin", "oni", "troll", "berserker", "gladiator", "hill", "frost"),
    "Skeleton": ("wight", "wraith", "mummy", "vampire", "lich"),
    "Treant": ("dryad", "shambling", "tree", "druid", "unicorn"),
    "Troll": ("hag", "ettin", "oni", "hill", "frost"),
    "Zombie": ("ghast", "wight", "wraith", "mummy", "vampire", "lich"),
}


@cache
def bestiary() -> list[Creature]:
    monsters = json.loads((files(__package__) / "bestiary.json").read_bytes())
    return [as_creature(each["block"], each["left_out"], each["source"]) for each in monsters]


def might_command(monster: Creature, ancestry: str) -> bool:
    words = {*ancestry.lower().split(), *_COMMANDERS_OF.get(ancestry.title(), ())}
    return monster.kind != "beast" and not words.isdisjoint(monster.name.lower().replace("-", " ").split())
