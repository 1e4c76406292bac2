"""Applies a battle's outcomes to the war's own records of its units and characters."""

from dataclasses import dataclass, field, replace

from wartable.campaign.camp import without
from wartable.campaign.change import WarChange
from wartable.campaign.founding import off_the_field
from wartable.campaign.identities import Listed, characters_in
from wartable.campaign.namesakes import everyone_known
from wartable.campaign.outcomes import Merger, Outcomes
from wartable.campaign.war import Army, Engagement, Fallen, HowLost, Service, Veteran, Written
from wartable.core.chance.events import Splits
from wartable.core.contract.campaigning import (
    CharacterOutcome,
    Missing,
    Party,
    Post,
    UnitOutcome,
    Wear,
    carried_home,
    no_strength,
)
from wartable.core.scenario.spec import without_ids
from wartable.core.state.state import copied
from wartable.core.words import listed, unused

LOST: dict[str, tuple[HowLost, str]] = {
    "killed": ("killed", "fell"),
    "prisoner": ("prisoner", "went into captivity"),
    "scattered": ("scattered", "scattered, and will come back"),
    "gone": ("gone", "left the army, having been removed from the battle"),
}
STANDS = ("survives", "captured")


def shared_out(total: int, weights: list[int]) -> list[int]:
    """In whole numbers that come to the total. With no weights, the first gets it all."""
    shares, weight_left = [], sum(weights)
    for weight in weights:
        shares.append(total * weight // weight_left if weight_left else total)
        total, weight_left = total - shares[-1], weight_left - weight
    return shares


@dataclass(eq=False)
class Fighting:
    """One of the war's units, while its battle is being recorded."""

    army: Army
    veteran: Veteran

    # As it marched. Where characters count as members, `had` and `most` are of the rank and file.
    was: tuple[int, int] = (0, 0)
    had: int = 0
    most: int = 0  # that it can come home with
    marched_with: list[Post] = field(default_factory=list)
    split_from: str = ""  # for one that is new, the name of its parent

    # As it comes home
    merged_into: "Fighting | None" = None
    left: int = 0
    lost: int = 0
    fought_on: list[Post] = field(default_factory=list)  # the characters who were in it at the end
    kept_out: list[Post] = field(default_factory=list)  # its own, whom the battle put in none of the war's units

    @property
    def heir(self) -> "Fighting":
        return self.merged_into.heir if self.merged_into else self


class Homecoming:
    def __init__(self, change: WarChange, battle: Engagement, outcomes: Outcomes, wounds: bool) -> None:
        self.change, self.battle, self.outcomes, self.wounds = change, battle, outcomes, wounds
        self.rules = change.rules
        self.armies = [change.war.army(army) for army in battle.armies]
        self.reminders: list[str] = []
        # Each goes by a unit's name in the battle.
        self.marched: dict[str, Fighting] = {}
        self.at_the_end: dict[str, Fighting] = {}
        self.families = {name: frozenset([name]) for name in outcomes.units}  # joined by splits and mergers

    def apply(self) -> None:
        self._admit_newcomers()
        self._find_our_own()
        for regrouping in self.outcomes.regroupings:
            if isinstance(regrouping, Merger):
                self._merge(regrouping)
            else:
                self._split(regrouping)
        for family in dict.fromkeys(self.families[name] for name in self.at_the_end):
            self._share_out_losses(family)
        alone = self._see_to_characters()
        for guest in self.marched.values():
            if guest.merged_into:
                host = guest.heir.veteran.name
                self._lose(guest, "merged", f"merged into {host}").by = host
        for name, fighting in self.at_the_end.items():
            self._see_to_unit(fighting, self.outcomes.units[name])
        for army, character in alone:
            self.change.go_on_alone(army, character)

    # Who was there

    def _admit_newcomers(self) -> None:
        """Nobody joins who never took the field, or who was added only to shape this one battle."""
        change, outcomes = self.change, self.outcomes
        for each in outcomes.listed:
            army, identity = self.armies[each.side], each.record["id"]
            if not outcomes.took_the_field(each.name):
                continue
            if surprise := next((veteran for veteran in army.unrevealed if veteran.id == identity), None):
                army.unrevealed.remove(surprise)
                army.units.append(surprise)
                change.note(army, f"{surprise.name} joined the army.")
            elif identity not in self.battle.sent and identity not in change.ids_in_use:
                stays = each.name in outcomes.brought_in or self.battle.all_join
                self._admit(each, self.battle.joining.get(identity) or (each.record if stays else None))

    def _admit(self, newcomer: Listed, record: Written | None) -> None:
        change, army = self.change, self.armies[newcomer.side]
        captured = newcomer.is_unit and self.outcomes.units[newcomer.name].end == "captured"
        if record is None or not (change.war.settings.newcomers or captured):
            change.note(army, f"{newcomer.name} served the army for this battle alone.")
        elif newcomer.is_unit:
            veteran = change.enlist(army, without(off_the_field(change, record), change.spot_keys))
            change.note(army, f"{veteran.name} joined the army.")
        else:
            army.heroes.append(record | {"name": unused(record["name"], change.names())})
            change.note(army, f"{army.heroes[-1]['name']} joined the army.")

    def _as_it_marched(self, army: Army, veteran: Veteran) -> Fighting:
        posts = characters_in(self.change.ruleset, veteran.unit)
        had, most = self.rules.strength(self.change.spec, self.change.unit(veteran))
        if self.rules.membership:
            had = most = had - len(posts)
        return Fighting(army, veteran, self.change.strength(veteran), had, most, posts)

    def _find_our_own(self) -> None:
        """One who has left the army since the battle was drawn up is not brought back by having fought."""
        armies = self.change.war.armies
        veterans = {veteran.id: (army, veteran) for army in armies for veteran in army.units}
        heroes = {hero["id"] for army in armies for hero in army.heroes}
        for each in self.outcomes.listed:
            identity = each.record["id"]
            if identity in veterans:
                self.marched[each.name] = self.at_the_end[each.name] = self._as_it_marched(*veterans[identity])
            elif identity in self.battle.sent and identity not in heroes and self.outcomes.took_the_field(each.name):
                why = next((known.words for known in everyone_known(self.change) if known.id == identity), "")
                self.change.note_for_the_gm(f"{each.name} fought, but did not stay with the army. {why}".strip())
        split_off = [each.off for each in self.outcomes.regroupings if isinstance(each, Splits)]
        for name, unit in self.outcomes.units.items():
            if unit.id is None and unit.end in STANDS and not (self.rules.membership and name in split_off):
                self.reminders.append(f"{name} also survived {self.battle.name}, and must be added by hand.")

    # Splits and mergers

    def _relate(self, one: str, other: str) -> None:
        family = self.families[one] | self.families[other]
        self.families |= dict.fromkeys(family, family)

    def _split(self, split: Splits) -> None:
        """A character who steps out alone makes no unit here."""
        if not (self.rules.membership and split.who in self.families and split.off in self.families):
            return
        self._relate(split.who, split.off)
        if (parent := self.at_the_end.get(split.who)) and self.change.is_troops(parent.veteran):
            unit = without(without_ids(parent.veteran.unit), self.change.spot_keys) | {"name": split.off}
            veteran = self.change.enlist(parent.army, unit)
            veteran.unpaid = parent.veteran.unpaid
            self.at_the_end[split.off] = Fighting(parent.army, veteran, split_from=parent.veteran.name)

    def _merge(self, merger: Merger) -> None:
        """A unit that merges into a stranger, or into one that has only just split off, comes home as itself."""
        self._relate(merger.guest, merger.host)
        if (guest := self.at_the_end.pop(merger.guest, None)) is None:
            return
        host, heads, guest_heads = self.at_the_end.get(merger.host), merger.host_heads, merger.guest_heads
        if host is None:
            self.at_the_end[merger.host] = guest
            return
        if host.split_from and guest_heads:
            host, heads, guest, guest_heads = guest, guest_heads, host, heads
        self.at_the_end[merger.host], guest.merged_into = host, host
        if (membership := self.rules.membership) and guest_heads:
            own, other = self.change.unit(host.veteran), self.change.unit(guest.veteran)
            host.veteran.unit = membership.blend(self.change.spec, own, heads, other, guest_heads).written()
        host.veteran.unpaid = max(host.veteran.unpaid, guest.veteran.unpaid)
        host.veteran.missing += guest.veteran.missing
        host.veteran.in_the_ranks += guest.veteran.in_the_ranks
        guest.veteran.missing, guest.veteran.in_the_ranks = Missing(), []
        if guest.split_from:
            guest.army.units.remove(guest.veteran)

    def _left(self, outcome: UnitOutcome) -> int:
        return outcome.left + (outcome.fell_by if outcome.end in STANDS and not self.wounds else 0)

    def _share_out_losses(self, family: frozenset[str]) -> None:
        """Troops that split and merged are reckoned together, so that nobody is counted twice."""
        outcomes = [outcome for name, outcome in self.outcomes.units.items() if name in family]
        marched = [fighting for name, fighting in self.marched.items() if name in family]
        ours = {self.at_the_end[outcome.name]: outcome for outcome in outcomes if outcome.name in self.at_the_end}
        had, most = sum(each.had for each in marched), sum(each.most for each in marched)
        began, left = sum(each.began for each in outcomes), sum(map(self._left, outcomes))
        weights = [self._left(outcome) for outcome in ours.values()]
        home = carried_home(had, began, left, most) if any(weights) else 0
        losses = shared_out(max(0, had - home), [outcome.fell_by for outcome in ours.values()])
        for fighting, share, lost in zip(ours, shared_out(home, weights), losses, strict=True):
            fighting.left, fighting.lost = share, lost
        if self.wounds and had + left - began > most and self.rules.strength is not no_strength:
            names = listed(fighting.veteran.name for fighting in ours)
            self.change.note_for_the_gm(f"{names} grew in the battle, but in the war stayed no larger than before.")

    # Characters

    def _worn(self, record: Written, wear: Wear | None) -> Written:
        return wear.on(self.change.spec, record).written() if wear and self.wounds else record

    def _mourn(self, army: Army, character: Written, served: tuple[Veteran, str] | None, end: str, by: str) -> None:
        mourned = self.change.mourn(army, character, served)
        mourned.fate, mourned.battle, mourned.by = "yielded" if end == "yielded" else "killed", self.battle.name, by
        of_unit = f" of {mourned.unit}" if mourned.unit and character.get("name") else ""
        self.change.note(army, f"{mourned.name}{of_unit} {'yields, and is lost' if end == 'yielded' else 'is killed'}.")

    def _see_to_heroes(self, party: Party, army: Army, outcomes: dict[str | None, CharacterOutcome]) -> None:
        heroes, wounded = [], []
        for hero in army.heroes:
            if (outcome := outcomes.get(hero["id"])) is None:
                heroes.append(hero)
            elif outcome.end == "survives":
                rested = party.rest(party.hero_type.model_validate(hero)).written()
                heroes.append(self._worn(hero, outcome.wear) if self.wounds else rested)
                wounded += [] if heroes[-1] in (hero, rested) else [hero["name"]]
            else:
                self._mourn(army, hero, None, outcome.end, self.outcomes.felled_by(outcome.name))
        army.heroes = heroes
        if wounded:
            self.change.note(army, f"In need of rest: {listed(wounded)}.")

    def _see_to_those_posted_elsewhere(self, outcomes: dict[str | None, CharacterOutcome]) -> None:
        """One who died in the battle is dead, even if the war has meanwhile put them in a unit that was not there."""
        change, marched = self.change, [fighting.veteran for fighting in self.marched.values()]
        dead = {identity: outcome for identity, outcome in outcomes.items() if outcome.end != "survives"}
        for army in change.war.armies:
            for veteran in [*army.units, *(fallen.veteran for fallen in army.fallen)]:
                if veteran not in marched and any(each["id"] in dead for _, each in change.posts(veteran)):
                    self._take_out_the_dead(army, veteran, dead)

    def _take_out_the_dead(self, army: Army, veteran: Veteran, dead: dict[str | None, CharacterOutcome]) -> None:
        change, living = self.change, []
        strength = self.rules.strength(change.spec, change.unit(veteran))[0]
        for post, character in change.posts(veteran):
            if (outcome := dead.get(character["id"])) is None:
                living.append((post, character))
                continue
            self._mourn(army, character, (veteran, post), outcome.end, self.outcomes.felled_by(outcome.name))
            if self.rules.membership:
                veteran.missing += Missing(dead=1, posts={outcome.post: 1})
                strength -= 1
        if strength and veteran in army.units:
            change.regroup(army, veteran, strength, living)
            return
        veteran.unit, veteran.in_the_ranks, _ = change.formed(veteran.unit, max(strength, len(living), 1), living)
        if veteran in army.units:
            change.lose(army, veteran, "killed").lone = True

    def _see_to_characters(self) -> list[tuple[Army, Written]]:
        """Puts each with the unit that they ended in. Gives those who ended alone."""
        outcomes = {outcome.id: outcome for outcome in self.outcomes.characters}
        if party := self.rules.party:
            for army in self.change.war.armies:
                self._see_to_heroes(party, army, outcomes)
        self._see_to_those_posted_elsewhere(outcomes)
        alone = []
        for own in self.marched.values():
            for post, character in own.marched_with:
                if (outcome := outcomes.get(character["id"])) is None:
                    own.heir.kept_out.append((post, character))
                elif outcome.end != "survives":
                    by = self.outcomes.felled_by(outcome.name)
                    self._mourn(own.army, character, (own.veteran, post), outcome.end, by)
                    if self.rules.membership:
                        own.heir.veteran.missing += Missing(dead=1, posts={outcome.post: 1})
                elif outcome.unit is None:
                    alone.append((own.army, self._worn(character, outcome.wear)))
                elif ends_in := self.at_the_end.get(outcome.unit):
                    ends_in.fought_on.append((outcome.post, self._worn(character, outcome.wear)))
                else:
                    own.heir.kept_out.append((post, self._worn(character, outcome.wear)))
        return alone

    # Units

    def _strength(self, fighting: Fighting, rank_and_file: int) -> int:
        return rank_and_file + (len(fighting.kept_out + fighting.fought_on) if self.rules.membership else 0)

    @staticmethod
    def _posts(fighting: Fighting) -> list[Post]:
        return fighting.kept_out + fighting.fought_on + fighting.veteran.in_the_ranks

    def _see_to_unit(self, fighting: Fighting, outcome: UnitOutcome) -> None:
        if fighting.split_from:
            self.change.note(fighting.army, f"{fighting.veteran.name} split off from {fighting.split_from}.")
        self._credit(fighting.veteran.service, outcome.name)
        if outcome.end == "captured":
            self._change_hands(fighting, outcome)
        if outcome.end in STANDS and self._strength(fighting, fighting.left):
            self._bring_home(fighting, outcome)
        else:
            self._see_to_loss(fighting, outcome)

    def _credit(self, service: Service, name: str) -> None:
        if served := self.outcomes.service(name):
            service.battles += 1
            service.victories += served.won
            service.broken += served.broken
            service.earned += 1 + len(served.broken)
            service.led_by = list(dict.fromkeys([*service.led_by, *served.led_by]))

    def _bring_home(self, fighting: Fighting, outcome: UnitOutcome) -> None:
        change, army, veteran = self.change, fighting.army, fighting.veteran
        if self.rules.membership and self.wounds:
            scattered = min(fighting.lost, outcome.missing.scattered)
            veteran.missing += Missing(fighting.lost - scattered, scattered, outcome.missing.posts)
        veteran.unit, in_the_ranks_before = self._worn(veteran.unit, outcome.wear), veteran.in_the_ranks
        change.regroup(army, veteran, self._strength(fighting, fighting.left), self._posts(fighting))
        if not self.wounds:
            change.set_strength(army, veteran, self.rules.strength(change.spec, change.unit(veteran))[1])
            veteran.unit = self.rules.heal(change.spec, change.unit(veteran), 100).written()

        if change.strength(veteran) != fighting.was:
            now, whole = change.heads(veteran)
            change.note(army, f"The battle left {veteran.name} at {now:,} of {whole:,}.")
        if waiting := [post[1]["name"] for post in veteran.in_the_ranks if post not in in_the_ranks_before]:
            change.note(army, f"In the ranks of {veteran.name}, until there is room again: {listed(waiting)}.")
        if self.wounds and outcome.fell_by and self.rules.strength is no_strength:
            strength = f"{outcome.left} of {outcome.left + outcome.fell_by}"
            self.reminders.append(f"{veteran.name} ended {self.battle.name} at {strength}: set that by hand.")

    def _see_to_loss(self, fighting: Fighting, outcome: UnitOutcome) -> None:
        """Those of its characters who left it alive would rejoin it, if it came back."""
        change, army, veteran = self.change, fighting.army, fighting.veteran
        fate, words = LOST.get(outcome.end, LOST["gone"])
        if fate == "scattered" and not change.war.settings.stragglers:
            fate, words = LOST["killed"]
        lone = fate == "killed" and change.is_lone(veteran)
        by = self.outcomes.felled_by(outcome.name)
        if fate != "gone" and change.keeps_the_unitless:
            for _, character in fighting.kept_out:
                change.go_on_alone(army, character)
            fighting.kept_out = []
        if fate == "killed":  # a commander who has only numbers is a part of its card
            for post, character in (each for each in self._posts(fighting) if each[1].get("name")):
                self._mourn(army, character, (veteran, post), "killed", by)
            fighting.kept_out = [each for each in fighting.kept_out if not each[1].get("name")]
            fighting.fought_on, veteran.in_the_ranks = [], []
        fallen = self._lose(fighting, fate, "" if lone else words)
        fallen.by, fallen.lone = by, lone
        fallen.followers = [("commander", outcome.gathers_round)] if outcome.gathers_round else []
        fallen.followers += [(post, character["id"]) for post, character in fighting.marched_with]

    def _lose(self, fighting: Fighting, fate: HowLost, words: str) -> Fallen:
        """Its record keeps only the characters who are still with it."""
        change, army, veteran = self.change, fighting.army, fighting.veteran
        strength = max(1, self._strength(fighting, fighting.lost)) if self.rules.membership else fighting.was[0]
        if words:  # one character's death has its own line
            change.note(army, f"{veteran.name} {words}.")
        veteran.unit, veteran.in_the_ranks, leavers = change.formed(veteran.unit, strength, self._posts(fighting))
        for character in leavers:
            change.go_on_alone(army, character)
        fallen = change.lose(army, veteran, fate)
        fallen.battle = self.battle.name
        fallen.captor = next(other.id for other in self.armies if other is not army)
        return fallen

    def _change_hands(self, fighting: Fighting, outcome: UnitOutcome) -> None:
        captor = self.armies[self.outcomes.standings[outcome.name].side]
        if captor is fighting.army:  # the GM had lent it to the other side
            return
        self._lose(fighting, "taken", f"fell into the hands of {captor.name}").by = self.outcomes.felled_by(
            outcome.name
        )
        prize = replace(copied(fighting.veteran), unpaid=0)
        prize.unit = without(prize.unit, self.change.postings)
        captor.fallen = [fallen for fallen in captor.fallen if fallen.id != prize.id]  # it may have been theirs once
        captor.units.append(prize)
        self.change.note(captor, f"The army took {prize.name} from the enemy.")
        fighting.army, fighting.veteran, fighting.kept_out = captor, prize, []
