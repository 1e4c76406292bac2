"""One change to a copy of a war, with its lines in the ledger. A preview is a change that is not saved."""

from functools import cached_property
from typing import Any, Literal

from wartable.analysis.aftermath import Report
from wartable.campaign.camp import Camp
from wartable.campaign.identities import characters_in, ids_in, post_keys, with_characters
from wartable.campaign.war import FOR_THE_GM, Army, Fallen, HowLost, Line, Mourned, Veteran, War, Written
from wartable.core.contract.campaigning import Missing, Post, share
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.model import Model
from wartable.core.state.state import copied
from wartable.core.words import listed, unused
from wartable.storage.database import new_id

Waived = Literal["nothing", "service", "everything"]  # what the GM does not ask for


class WarChange(Camp):
    def __init__(self, war: War, waived: Waived = "nothing") -> None:
        super().__init__(copied(war))
        self.before = war
        self.waived = waived
        self.lines: list[Line] = []
        self.reports: dict[str, Report] = {}  # of the battles recorded, by their keys
        self.undoes: list[Line] = []  # the lines of the later changes that it takes back

    def finished(self) -> War:
        """The war after the change. A battle that is still to be fought knows if its armies have changed."""
        was = {army.id: (army.units, army.heroes) for army in self.before.armies}
        changed = {army.id for army in self.war.armies if army.id in was and was[army.id] != (army.units, army.heroes)}
        for battle in self.war.waiting:
            if battle in self.before.battles and changed.intersection(battle.armies):
                battle.outdated = True
        return self.war

    def refuse_other_game(self, ruleset: AnyRuleset) -> None:
        if ruleset.name != self.war.ruleset:
            raise BadInput("That scenario is of another game than this war.")

    # The books

    def note(self, army: Army | None, text: str, amount: int = 0) -> None:
        self.lines.append(Line(self.war.week, army.id if army else None, text, amount))

    def note_for_the_gm(self, text: str) -> None:
        self.lines.append(Line(self.war.week, FOR_THE_GM, text))

    def note_if_away(self, record: Written) -> None:
        """For a unit or a hero who leaves the army."""
        if battle := self.away().get(record["id"]):
            self.note_for_the_gm(
                f"{record['name']} will not come home from {battle.name}, which is still being fought."
            )

    def pay(self, army: Army, price: int, text: str) -> int:
        """Gives what was paid."""
        if army.purse is None or self.waived == "everything":
            self.note(army, f"{text} The GM waived what it takes." if self.waived == "everything" else text)
            return 0
        if price > army.purse:
            raise BadInput(f"That costs {self.money(price)}, and the purse of {army.name} holds {army.purse:,}.")
        army.purse -= price
        self.note(army, text, -price)
        return price

    def earn(self, army: Army, amount: int, what: str) -> None:
        if army.purse is None:
            self.note(army, f"{what}, {self.money(amount)}, is not counted, as the army keeps no purse.")
        else:
            army.purse += amount
            self.note(army, f"{what}.", amount)

    # Entering the war

    @cached_property
    def ids_in_use(self) -> set[str]:
        records = [veteran.unit for veteran in self.war.everyone()]
        records += [character for army in self.war.armies for character in self.characters(army)]
        mourned = {each.id for army in self.war.armies for each in army.mourned}
        return mourned | {each for record in records for each in ids_in(self.ruleset, record)}

    def identify(self, record: Written) -> Written:
        """Gives ids to a new unit or hero, in place. They keep those of another war, unless those are taken here."""
        for each in with_characters(self.ruleset, record):
            if not each.get("id") or each["id"] in self.ids_in_use:
                each["id"] = new_id()
            self.ids_in_use.add(each["id"])
        return record

    def newcomer(self, unit: Written) -> Veteran:
        unit = self.identify(copied(unit))
        return Veteran(unit["id"], unit)

    def enlist(self, army: Army, unit: Written) -> Veteran:
        """For one whose characters have their ids. It gets a number if its name is taken."""
        taken = [*self.army_names.values(), *(veteran.name for veteran in self.war.everyone())]
        unit = unit | {"name": unused(unit["name"], taken), "id": unit.get("id") or new_id()}
        army.units.append(Veteran(unit["id"], unit))
        return army.units[-1]

    # Units, and the characters in them

    def rewrite(self, army: Army, veteran: Veteran, unit: Model) -> None:
        """A character who is new in it gets an id, and those in its ranks take any posts that it now has."""
        veteran.unit = unit.written() | {"id": veteran.id}
        for _, character in characters_in(self.ruleset, veteran.unit):
            character["id"] = character.get("id") or new_id()
        if waiting := veteran.in_the_ranks:
            self.regroup(army, veteran, self.strength(veteran)[0], self.posts(veteran))
            if back := [
                character["name"] for post, character in waiting if (post, character) not in veteran.in_the_ranks
            ]:
                self.note(army, f"Back from the ranks of {veteran.name}: {listed(back)}.")

    def set_strength(self, army: Army, veteran: Veteran, strength: int) -> None:
        self.rewrite(army, veteran, self.rules.at_strength(self.spec, self.unit(veteran), strength))

    def formed(self, unit: Written, strength: int, posts: list[Post]) -> tuple[Written, list[Post], list[Written]]:
        """The unit with just these characters. Then those who are in its ranks, and those who must leave it."""
        model: Any = self.ruleset.unit_type.model_validate(unit)
        if membership := self.rules.membership:
            regrouped = membership.regroup(self.spec, model, strength, posts)
            return regrouped.unit.written(), regrouped.in_the_ranks, regrouped.leavers
        first_for_each = dict(reversed(posts))
        model = model.changed(**dict.fromkeys(post_keys(type(model))) | first_for_each)
        leavers = [character for post, character in posts if character is not first_for_each[post]]
        return self.rules.at_strength(self.spec, model, strength).written(), [], leavers

    def regroup(self, army: Army, veteran: Veteran, strength: int, posts: list[Post]) -> None:
        veteran.unit, veteran.in_the_ranks, leavers = self.formed(veteran.unit, strength, posts)
        for post, character in characters_in(self.ruleset, veteran.unit):
            if not character.get("id"):
                wanted = character.pop("name")
                character |= {"id": new_id(), "name": unused(wanted, self.names())}
                if post == "commander":
                    self.note(army, f"{character['name']} rose from the ranks to command {veteran.name}.")
        for character in leavers:
            self.go_on_alone(army, character)

    @property
    def keeps_the_unitless(self) -> bool:
        """Whether a character can be in the war without their unit."""
        return bool(self.rules.membership or self.rules.spared)

    def go_on_alone(self, army: Army, character: Written) -> None:
        if membership := self.rules.membership:
            self.enlist(army, membership.alone(character).written())
            self.note(army, f"{character['name']} went on alone.")
        else:
            army.idle.append(character)
            self.note(army, f"{character['name']} was left without a unit.")

    # Leaving it, and coming back

    def lose(self, army: Army, veteran: Veteran, fate: HowLost) -> Fallen:
        """A character who is spared stays with the army."""
        army.units.remove(veteran)
        if (key := self.rules.spared) and (character := veteran.unit.pop(key, None)):
            self.go_on_alone(army, character)
        army.fallen.append(Fallen(veteran, fate, self.war.week))
        return army.fallen[-1]

    def mourn(self, army: Army, character: Written, served: tuple[Veteran, str] | None = None) -> Mourned:
        """For one who has been taken out of their post already."""
        name = character.get("name") or f"The commander of {served[0].name if served else army.name}"
        mourned = Mourned(name, "", self.war.week, id=character["id"], character=character)
        if served:
            veteran, post = served
            mourned.unit, mourned.served = "" if self.is_lone(veteran) else veteran.name, (veteran.id, post)
        army.mourned.append(mourned)
        return mourned

    def _rejoining(self, army: Army, fallen: Fallen) -> list[Post]:
        """Those of its characters who went on alone, and still are, and are not at a battle. Their units end."""
        away = self.away()
        alone = {
            character["id"]: (veteran, character)
            for veteran in army.units
            for _, character in self.posts(veteran)
            if self.is_lone(veteran) and veteran.id not in away
        }
        posts = []
        for post, follower in fallen.followers:
            if follower in alone:
                veteran, character = alone.pop(follower)
                army.units.remove(veteran)
                posts.append((post, character))
        return posts

    def bring_back(self, army: Army, fallen: Fallen) -> str:
        """Gives words for how it comes back. Its dead stay dead."""
        veteran, rejoining = fallen.veteran, self._rejoining(army, fallen)
        whole, posts = self.strength(veteran)[1] + len(rejoining), self.posts(veteran) + rejoining
        was_lost = whole - veteran.missing.dead - veteran.missing.scattered
        strength = max(1, len(posts), share(was_lost, self.war.settings.return_strength))
        army.fallen.remove(fallen)
        army.units.append(veteran)
        self.regroup(army, veteran, strength, posts)
        if self.rules.membership:
            veteran.missing += Missing(dead=max(0, was_lost - strength))
        veteran.unpaid = 0
        now, whole = self.strength(veteran)
        names = listed(character["name"] for _, character in rejoining)
        return (f", at {now:,} of {whole:,}" if now < whole else "") + (f", with {names}" if names else "")
