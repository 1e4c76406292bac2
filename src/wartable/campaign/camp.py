"""What the rules make of a war as it stands: its units' strength, their prices, and what can be done for them."""

from collections.abc import Container
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from math import ceil
from typing import Any

from pydantic import ValidationError

from wartable.campaign.identities import characters_in, ids_in
from wartable.campaign.war import Army, Engagement, Fallen, Veteran, War, Written
from wartable.core.contract.campaigning import Dealing, Post, share
from wartable.core.contract.muster import Importer, PrintedCard
from wartable.core.scenario.paths import ARMY
from wartable.core.scenario.spec import FORMAT
from wartable.core.state.standing import heads_left
from wartable.storage.database import installed_ruleset

NO_ONE = Army("", "The army")
UPKEEP = 10  # percent of a unit's cost, in a game that sets none


def without(written: Written, keys: Container[str]) -> Written:
    return {key: value for key, value in written.items() if key not in keys}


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

    def posts(self, veteran: Veteran) -> list[Post]:
        """Its characters, with those in its ranks."""
        posts = [*characters_in(self.ruleset, veteran.unit), *veteran.in_the_ranks]
        return [(post, character) for post, character in posts if character.get("id")]

    def characters(self, army: Army) -> list[Written]:
        return [*army.heroes, *(character for each in army.units for _, character in self.posts(each)), *army.idle]

    def playable(self, army: Army) -> list[Written]:
        """The characters who can have a seat. A commander who is only a part of a unit's card has no name of note."""
        named = {name for _, name in self.spec_of(army).names()} | {character["name"] for character in army.idle}
        return [character for character in self.characters(army) if character.get("name") in named]

    def away(self) -> dict[str, Engagement]:
        """The open battle that each unit and character is in, by their ids."""
        sent = ((battle, record) for battle in self.war.waiting for record in battle.sent.values())
        return {each: battle for battle, record in sent for each in ids_in(self.ruleset, record)}

    def held_by(self, captor: Army) -> list[tuple[Army, Fallen]]:
        others = ((army, fallen) for army in self.war.armies for fallen in army.fallen)
        return [(army, fallen) for army, fallen in others if fallen.fate == "prisoner" and fallen.captor == captor.id]

    def names(self) -> list[str]:
        """All that a newcomer should not be called."""
        records = [veteran.unit for veteran in self.war.everyone()]
        records += [character for veteran in self.war.everyone() for _, character in self.posts(veteran)]
        records += [character for army in self.war.armies for character in (*army.heroes, *army.idle)]
        mourned = [each.name for army in self.war.armies for each in army.mourned if each.fate != "dismissed"]
        return [*self.army_names.values(), *filter(None, (record.get("name") for record in records)), *mourned]

    # Strength and prices

    def strength(self, veteran: Veteran) -> tuple[int, int]:
        now, whole = self.rules.strength(self.spec, self.unit(veteran))
        return now, whole + veteran.missing.dead + veteran.missing.scattered

    def heads(self, veteran: Veteran) -> tuple[int, int]:
        """Its strength in people, if it has a headcount."""
        (now, whole), troops = self.strength(veteran), veteran.unit.get("troops", 1)
        return (heads_left(troops, now, whole), troops) if troops and troops > 1 else (now, whole)

    def is_troops(self, veteran: Veteran) -> bool:
        return self.rules.is_troops(self.unit(veteran))

    def is_lone(self, veteran: Veteran) -> bool:
        """Whether it is just one character."""
        return self.rules.membership is not None and not self.is_troops(veteran)

    def cost(self, veteran: Veteran) -> int:
        return self.muster.cost(self.spec, self.unit(veteran))

    def upkeep(self, veteran: Veteran) -> int:
        """For one season."""
        if not self.is_troops(veteran):
            return 0
        return self.muster.upkeep(self.spec, self.unit(veteran)) or share(self.cost(veteran), UPKEEP)

    def army_upkeep(self, army: Army) -> int:
        return sum(map(self.upkeep, army.units))

    def suggested_coins(self, army: Army) -> tuple[int, int]:
        """A purse that would replace its dearest troops and pay a season's upkeep, and an income of that upkeep."""
        dearest, upkeep = max(map(self.cost, self.troops(army)), default=0), self.army_upkeep(army)
        return ceil((dearest + upkeep) / 100) * 100, upkeep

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
        """It costs what it would at full strength, or it would pay to promote a unit before refilling it."""
        unit, promotion = self.unit(veteran), None
        with suppress(ValidationError):  # a number of its own is as high as a card can hold
            promotion = self.rules.promotion(self.spec, unit)
            if promotion and veteran.missing.dead + veteran.missing.scattered:
                whole = self.rules.at_strength(self.spec, unit, self.strength(veteran)[1])
                promotion = replace(promotion, price=(self.rules.promotion(self.spec, whole) or promotion).price)
        return promotion

    def service_wanted(self, veteran: Veteran) -> int:
        """What it must still earn for its next promotion."""
        return max(0, self.war.settings.service - veteran.service.earned)

    def level_up(self, hero: Written) -> Dealing[Any] | None:
        with suppress(ValidationError):  # their hit points are as high as a sheet can hold
            if party := self.rules.party:
                return party.level_up(party.hero_type.model_validate(hero))
        return None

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

    @property
    def army_names(self) -> dict[str, str]:
        """By id."""
        return {army.id: army.name for army in self.war.armies}

    @property
    def weeks_left_in_season(self) -> int:
        season = self.war.settings.season
        return season - (self.war.week - 1) % season
