"""Makes one change to a copy of a war, and keeps its books. A preview is a clerk whose work is not saved."""

from wartable.campaign.camp import Camp, names_in, without
from wartable.campaign.war import Army, Fallen, Fate, Line, Veteran, War, Written, new_id
from wartable.core.campaigning import Missing, share
from wartable.core.faults import BadInput
from wartable.core.ruleset import AnyRuleset
from wartable.core.state import copied
from wartable.core.words import listed
from wartable.files.aftermath import Report


class Clerk(Camp):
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

    def lose(self, army: Army, veteran: Veteran, fate: Fate) -> Fallen:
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
