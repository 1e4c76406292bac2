"""Why a battle goes as it does, in at most three sentences, from the battles of its forecast."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from wartable.analysis.dead_ends import DeadEnd, dead_ends, time_in_words
from wartable.analysis.trials import Tally
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.scenario.story import Objective, When
from wartable.core.state.state import State
from wartable.core.words import listed, percent

MOST_REASONS = 3
FEWEST_BATTLES = 30  # for a reason, and on each side of a comparison
HARDLY_EVER, MANY_DRAWS, MOSTLY = 0.03, 0.1, 0.7
STANDS_OUT, MOST_OF_IT = 1.3, 0.5  # times an even share of a side's harm, and a share of it
LOPSIDED = 0.3  # between the shares of their strength that the two armies lose
SWING = 0.2  # in a side's chance, for a deed to be said to decide


class Reasoning:
    def __init__(self, ruleset: AnyRuleset, state: State) -> None:
        self.ruleset, self.state, self.dead_ends = ruleset, state, dead_ends(ruleset, state)
        self.standings = {each.name: each for each in ruleset.standings(state) if each.alive}
        self.units = [each for each in self.standings.values() if not (each.character or each.structure)]

    # Objectives that are not met

    def _length(self, tally: Tally) -> str:
        mean = sum(length * count for length, count in tally.lengths.items()) / tally.battles
        return f"{self.ruleset.clock} {mean:.0f}"

    def _what_stops(self, when: When, tally: Tally) -> str:
        parts = [part for _, part in when.parts()] if when.all else [when]
        for part in parts:
            quarry = self.standings.get(part.lost or part.hurt or "")
            if quarry and tally.survived[quarry.name] >= MOSTLY * tally.battles:
                lost = tally.lost[quarry.name] / tally.battles
                return f"{quarry.name} lost only {lost:.1f} of {quarry.strength:,} on average"
            goer = self.standings.get((part.reaches and part.reaches.unit) or "")
            if goer and (falls := 1 - tally.survived[goer.name] / tally.battles) >= MOSTLY:
                return f"{goer.name} fell in {percent(falls)} of battles"
        if won_by := self._usual_way_to_win(tally):
            return f"“{won_by.name}” ends the battle first, {self._time_of(won_by, tally)}"
        winner = max((0, 1), key=tally.winners.__getitem__)
        loser = (
            f"the army of {self.state.sides[1 - winner]}"
            if tally.winners[winner] >= MOSTLY * tally.battles
            else "an army"
        )
        return f"{loser} is usually beaten first, by about {self._length(tally)}"

    def _time_of(self, objective: Objective, tally: Tally) -> str:
        return time_in_words(objective.when, self.ruleset.clock) or f"by about {self._length(tally)}"

    def _usual_way_to_win(self, tally: Tally) -> Objective | None:
        objectives = self.state.story.plot.objectives if self.state.story else ()
        return next(
            (each for each in objectives if not each.optional and tally.happened[each.name] * 2 > tally.battles), None
        )

    def _unmet(self, objective: Objective, tally: Tally) -> Iterator[str]:
        met = tally.happened[objective.name]
        waits_for_the_gm = any(part.cue for _, part in objective.when.parts())
        if met < HARDLY_EVER * tally.battles and not waits_for_the_gm and not self._dead_end_of(objective.name):
            often = "almost never" if met else "never"
            if dead_end := next(filter(None, map(self._dead_end_of, objective.when.quarries())), None):
                yield f"“{objective.name}” is {often} met: {dead_end.words[0].lower()}{dead_end.words[1:]}"
            else:
                yield f"“{objective.name}” is {often} met: {self._what_stops(objective.when, tally)}."

    def _dead_end_of(self, name: str) -> DeadEnd | None:
        return next((each for each in self.dead_ends if each.about == name), None)

    def _objectives(self, tally: Tally, *, optional: bool) -> Iterator[str]:
        """One that would only win a battle that its side wins anyway explains nothing."""
        for each in self.state.story.to_come() if self.state.story else ():
            if isinstance(each, Objective) and each.optional == optional:
                wins_anyway = tally.winners[self.state.sides.index(each.side)] >= MOSTLY * tally.battles
                if optional or not wins_anyway:
                    yield from self._unmet(each, tally)

    # Units that take no part

    def _idle(self, tally: Tally) -> Iterator[str]:
        units = [unit.name for unit in self.units if not unit.on_cue]
        for name in units:
            if (away := tally.in_reserve[name] / tally.battles) >= MOSTLY:
                end = self._length(tally)
                yield f"{name} came too late in {percent(away)} of battles, which were over by about {end}."
        if harmless := [name for name in units if not tally.dealt[name] and not tally.in_reserve[name]]:
            some = [*harmless[:2], f"{len(harmless) - 2} more"] if harmless[3:] else harmless
            yield f"{listed(some)} did no harm in any battle."

    # What decides it

    def _deciding_deed(self, tally: Tally) -> Iterator[str]:
        swings = []
        for (side, deed), done in tally.deeds.items():
            if FEWEST_BATTLES <= done <= tally.battles - FEWEST_BATTLES:
                won = tally.won_with[side, deed]
                with_it, without = won / done, (tally.winners[side] - won) / (tally.battles - done)
                words = (
                    f"{self.state.sides[side]} won {percent(with_it)} of the battles in which one of their characters "
                    f"{deed}, and {percent(without)} of the rest."
                )
                swings.append((with_it - without, words))
        yield from (words for swing, words in sorted(swings)[-1:] if swing >= SWING)

    def _hardest_hitters(self, tally: Tally) -> Iterator[str]:
        """The likelier winner's, and then the other side's if it does most of the work."""
        winner, other = sorted((0, 1), key=lambda side: -tally.winners[side])
        for side in (winner, other):
            dealt = {unit.name: tally.dealt[unit.name] for unit in self.units if unit.side == side}
            if (in_all := sum(dealt.values())) and len(dealt) > 1:
                name = max(dealt, key=dealt.__getitem__)
                if (share := dealt[name] / in_all) > (STANDS_OUT / len(dealt) if side == winner else MOST_OF_IT):
                    army = self.state.sides[side]
                    yield f"{name} did the most harm for {army}: {percent(share)} of the whole."

    def _how_it_is_won(self, tally: Tally) -> Iterator[str]:
        if won_by := self._usual_way_to_win(tally):
            met, wins = tally.happened[won_by.name], tally.winners[self.state.sides.index(won_by.side)]
            if in_time := time_in_words(won_by.when, self.ruleset.clock):
                other = self.state.sides[1 - self.state.sides.index(won_by.side)]
                often = percent(met / tally.battles)
                yield f"Time ran out for {other} in {often} of battles: “{won_by.name}” ends the battle {in_time}."
            elif met <= wins:  # two objectives that are met at once may make a draw
                yield f"“{won_by.name}” brought {won_by.side} {percent(met / wins)} of their wins."

    def _draws(self, tally: Tally) -> Iterator[str]:
        if (drawn := tally.winners[None] / tally.battles) >= MANY_DRAWS:
            why = min(tally.draws, key=lambda reason: (-tally.draws[reason], reason))
            yield f"{percent(drawn)} of battles were draws, most often because {why[0].lower()}{why[1:]}"

    def _tolls(self, tally: Tally) -> tuple[str, bool]:
        """And whether they are far apart."""
        shares = []
        for side in (0, 1):
            units = [unit for unit in self.units if unit.side == side]
            shares.append(
                sum(tally.lost[unit.name] for unit in units)
                / tally.battles
                / (sum(unit.strength for unit in units) or 1)
            )
        first, second = self.state.sides
        words = f"On average {first} lost {percent(shares[0])} of their strength, and {second} {percent(shares[1])}."
        return words, abs(shares[0] - shares[1]) >= LOPSIDED

    def _hopeless(self, tally: Tally) -> list[str]:
        """Walls are a reason only where an objective hangs on them, and an event that never comes is none."""
        objectives = [each.name for each in self.state.story.plot.objectives] if self.state.story else []
        unhurt = [unit.name for unit in self.units if not tally.lost[unit.name]]
        return [each.words for each in self.dead_ends if each.about in (*objectives, *unhurt)]

    def obstacles(self, tally: Tally) -> list[str]:
        """One of each kind comes before a second of any."""
        unmet = list(self._objectives(tally, optional=False))
        hopeless = [words for words in self._hopeless(tally) if not any(words[1:] in each for each in unmet)]
        return list(filter(None, chain.from_iterable(zip_longest(unmet, hopeless, self._idle(tally)))))

    def reasons(self, tally: Tally) -> list[str]:
        """The weightiest first."""
        if tally.battles < FEWEST_BATTLES:
            return self._hopeless(tally)[:MOST_REASONS]
        tolls, is_lopsided = self._tolls(tally)
        found = [*self.obstacles(tally), *self._draws(tally), *self._deciding_deed(tally)]
        found += [words for words in self._how_it_is_won(tally) if "ends the battle" not in " ".join(found)]
        found += [tolls] if is_lopsided else []
        found += [*self._hardest_hitters(tally), *self._objectives(tally, optional=True)]
        return found[:MOST_REASONS] or [tolls]
