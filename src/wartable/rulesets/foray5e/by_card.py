"""Keeps what follows from a card alone, as a forecast asks for it again and again."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from wartable.rulesets.foray5e.model.cards import Card

Facts = TypeVarTuple("Facts")
T = TypeVar("T")


def kept_by_card(work_out: Callable[[Card, *Facts], T]) -> Callable[[Card, *Facts], T]:
    """A card is slow to hash, so the answers go in its rulebook, which is its own and lasts as long."""

    @wraps(work_out)
    def answer(card: Card, *facts: *Facts) -> T:
        found: T | None = card.rules.kept.get((answer, facts))
        if found is None:
            found = card.rules.kept[answer, facts] = work_out(card, *facts)
        return found

    return answer
