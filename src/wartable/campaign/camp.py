"""What the rules make of a war as it stands: its units' strength, their prices, and what can be done for them."""

from collections.abc import Container
from copy import deepcopy
from functools import cached_property
from typing import Any

from wartable.campaign.war import Army, Fallen, Veteran, War, Written
from wartable.core.campaigning import Dealing, share
from wartable.core.muster import Importer, PrintedCard
from wartable.core.scenario import FORMAT
from wartable.files.drafts.edits import named
from wartable.files.drafts.paths import ARMY
from wartable.files.save_format import installed_ruleset

NO_ONE = Army("", "The army")
UPKEEP = 10  # percent of a unit's cost, in a game that sets none


def without(written: Written, keys: Container[str]) -> Written:
    return {key: value for key, value in written.items() if key not in keys}


def names_in(part: Any) -> list[str]:
    return [name for name, _ in named(part)]


class Camp:
    def __init__(self, war: War) -> None:
        self.war = war
        self.ruleset = installed_ruleset(war.ruleset, "war")
        self.muster = self.ruleset.muster
        self.rules = self.ruleset.campaigning
        ground = self.muster.ground
        self.spot_keys = [ground.spot_key] if ground else []
        self.postings = ["arrives", "force", *self.rules.postings, *(ground.unit_keys if ground else ())]
        self.spec = self.spec_of(NO_ONE)  # enough to work out any card

    def money(self, amount: int) -> str:
        return f"{amount:,} {self.muster.currency}"

    # As a scenario has them

    def side(self, army: Army, units: list[Written], heroes: list[Written]) -> Written:
        party = {self.rules.party.key: heroes} if self.rules.party and heroes else {}
        return {"name": army.name, **army.other_keys, ARMY: units, **party}

    def heroes_of(self, side: Written) -> list[Written]:
        return side.get(self.rules.party.key, []) if self.rules.party else []

    def scenario(self, name: str, sides: list[Written]) -> Written:
        """With the war's homebrew, options and field."""
        head = {"format": FORMAT, "ruleset": self.war.ruleset, "name": name}
        return deepcopy({**head, **self.war.shared, "sides": sides})

    def alone(self, army: Army) -> Written:
        """A scenario whose first side is the whole army, and whose second is empty."""
        side = self.side(army, [veteran.unit for veteran in army.units], army.heroes)
        return self.scenario(self.war.name, [side, {"name": "The enemy", ARMY: []}])

    def spec_of(self, army: Army) -> Any:
        return self.ruleset.spec_type.model_validate(self.alone(army))

    def unit(self, veteran: Veteran) -> Any:
        return self.ruleset.unit_type.model_validate(veteran.unit)

    def card(self, veteran: Veteran) -> PrintedCard:
        return self.muster.card(self.spec, self.unit(veteran))

    def characters(self, army: Army) -> list[str]:
        in_units = [without(veteran.unit, ["name"]) for veteran in army.units]
        return names_in([army.heroes, in_units, army.idle])

    def held_by(self, captor: Army) -> list[tuple[Army, Fallen]]:
        others = ((army, fallen) for army in self.war.armies for fallen in army.fallen)
        return [(army, fallen) for army, fallen in others if fallen.fate == "prisoner" and fallen.captor == captor.id]

    def names(self) -> list[str]:
        """All that a newcomer should not be called."""
        units = [veteran.unit for veteran in self.war.everyone()]
        return names_in([units, *([{"name": army.name}, army.heroes, army.idle] for army in self.war.armies)])

    # Strength and prices

    def strength(self, veteran: Veteran) -> tuple[int, int]:
        now, whole = self.rules.strength(self.spec, self.unit(veteran))
        return now, whole + veteran.missing.dead + veteran.missing.scattered

    def is_troops(self, veteran: Veteran) -> bool:
        return self.rules.is_troops(self.unit(veteran))

    def cost(self, veteran: Veteran) -> int:
        return self.muster.cost(self.spec, self.unit(veteran))

    def upkeep(self, veteran: Veteran) -> int:
        """For one season."""
        if not self.is_troops(veteran):
            return 0
        return self.muster.upkeep(self.spec, self.unit(veteran)) or share(self.cost(veteran), UPKEEP)

    def arrears(self, veteran: Veteran) -> int:
        return self.upkeep(veteran) * veteran.unpaid

    def ransom(self, prisoner: Fallen) -> int:
        return share(self.cost(prisoner.veteran), self.war.settings.ransom)

    def rise_in_cost(self, veteran: Veteran, becomes: Any) -> int:
        """A cheaper unit gives nothing back."""
        return max(0, self.muster.cost(self.spec, becomes) - self.cost(veteran))

    def price(self, veteran: Veteran, dealing: Dealing[Any]) -> int:
        return self.rise_in_cost(veteran, dealing.becomes) if dealing.price is None else dealing.price

    # What can be done

    def promotion(self, veteran: Veteran) -> Dealing[Any] | None:
        return self.rules.promotion(self.spec, self.unit(veteran))

    def service_wanted(self, veteran: Veteran) -> int:
        """What it must still earn for its next promotion."""
        return max(0, self.war.settings.service - veteran.service.earned)

    def level_up(self, hero: Written) -> Dealing[Any] | None:
        party = self.rules.party
        return party.level_up(party.hero_type.model_validate(hero)) if party else None

    @property
    def hero_importer(self) -> Importer | None:
        """The one that the builder uses for a side's heroes."""
        party = self.rules.party
        return next((each for each in self.muster.importers if party and each.key == party.key), None)

    def mercenaries(self, veteran: Veteran) -> list[str]:
        """The names that can move from it to another unit."""
        return veteran.unit.get(self.muster.transferable, []) if self.muster.transferable else []

    def troops(self, army: Army) -> list[Veteran]:
        return [veteran for veteran in army.units if self.is_troops(veteran)]

    def leaderless(self, army: Army) -> list[Veteran]:
        """Those that an idle character could command."""
        key = self.rules.spared
        return [veteran for veteran in self.troops(army) if key and not veteran.unit.get(key)]

    @cached_property
    def army_names(self) -> dict[str, str]:
        """By id."""
        return {army.id: army.name for army in self.war.armies}

    @property
    def weeks_left_in_season(self) -> int:
        season = self.war.settings.season
        return season - (self.war.week - 1) % season
