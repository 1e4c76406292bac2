"""A war as the rules see it, and one change to it with its lines in the ledger."""

from collections.abc import Container
from copy import deepcopy
from functools import cached_property
from typing import Any

from wartable.analysis.aftermath import Report
from wartable.campaign.war import Army, Fallen, HowLost, Line, Veteran, War, Written
from wartable.core.contract.campaigning import Dealing, Missing, share
from wartable.core.contract.muster import Importer, PrintedCard
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.paths import ARMY
from wartable.core.scenario.spec import FORMAT
from wartable.core.state.state import copied
from wartable.core.words import listed
from wartable.drafts.edits import named
from wartable.storage.database import installed_ruleset, new_id

# What the rules make of a war as it stands: its units' strength, their prices, and what can be done for them.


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

    def transferables(self, veteran: Veteran) -> list[str]:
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


# Makes one change to a copy of a war, and keeps its books. A preview is a change that is not saved.


class WarChange(Camp):
    def __init__(self, war: War, *, waived: bool = False) -> None:
        """What is `waived` by the GM costs nothing, and needs no service."""
        super().__init__(copied(war))
        self.before = war
        self.waived = waived
        self.lines: list[Line] = []
        self.reports: dict[str, Report] = {}  # of the battles recorded, by their ids

    def note(self, army: Army | None, text: str, amount: int = 0) -> None:
        self.lines.append(Line(self.war.week, army.id if army else None, text, amount))

    def pay(self, army: Army, price: int, text: str) -> int:
        """Gives what was paid."""
        if army.purse is None or self.waived:
            self.note(army, f"{text} The GM waives what it takes." if self.waived else text)
            return 0
        if price > army.purse:
            raise BadInput(f"That costs {self.money(price)}, and the purse of {army.name} holds {army.purse:,}.")
        army.purse -= price
        self.note(army, text, -price)
        return price

    def earn(self, army: Army, amount: int, text: str) -> None:
        army.purse = (army.purse or 0) + amount
        self.note(army, text, amount)

    def refuse_other_game(self, ruleset: AnyRuleset) -> None:
        if ruleset.name != self.war.ruleset:
            raise BadInput("That scenario is of another game than this war.")

    def newcomer(self, unit: Written) -> Veteran:
        """It keeps an id that it has brought from another war, unless that is taken here."""
        identity = unit.get("id")
        if not identity or any(veteran.id == identity for veteran in self.war.everyone()):
            identity = new_id()
        return Veteran(identity, {**unit, "id": identity})

    def set_strength(self, veteran: Veteran, strength: int) -> None:
        veteran.unit = self.rules.at_strength(self.spec, self.unit(veteran), strength).written()

    def lose(self, army: Army, veteran: Veteran, fate: HowLost) -> Fallen:
        """A character who is spared stays with the army."""
        army.units.remove(veteran)
        if (key := self.rules.spared) and (character := veteran.unit.pop(key, None)):
            army.idle.append(character)
        army.fallen.append(Fallen(veteran, fate, self.war.week))
        return army.fallen[-1]

    def bring_back(self, army: Army, fallen: Fallen) -> str:
        """Gives words for how it comes back. Those of its characters who had gone on alone rejoin it."""
        veteran, whole = fallen.veteran, self.strength(fallen.veteran)[1]
        self.set_strength(veteran, max(1, share(whole, self.war.settings.return_strength)))
        now, whole_as_written = self.rules.strength(self.spec, self.unit(veteran))
        veteran.missing = Missing(dead=max(0, whole - whole_as_written))
        veteran.unpaid = 0

        own, rejoining = set(names_in(veteran.unit)), []
        for other in list(army.units):
            characters = names_in(without(other.unit, ["name"]))
            if characters and own.issuperset(characters) and not self.is_troops(other):
                army.units.remove(other)
                rejoining += characters
        army.fallen.remove(fallen)
        army.units.append(veteran)
        strength = f", at {now:,} of {whole:,}" if now < whole else ""
        return strength + (f", with {listed(rejoining)}" if rejoining else "")

    def finished(self) -> War:
        """The war after the change. A battle that is still to be fought knows if its armies have changed."""
        was = {army.id: (army.units, army.heroes) for army in self.before.armies}
        changed = {army.id for army in self.war.armies if army.id in was and was[army.id] != (army.units, army.heroes)}
        for battle in self.war.waiting:
            if battle in self.before.battles and changed.intersection(battle.armies):
                battle.outdated = True
        return self.war
