"""The caches that rules and tactics rest on. `tests/core/test_caches.py` plays whole battles with them and without."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., object])

IN_USE = True  # that test turns them off before it loads a ruleset
MOST_REMEMBERED = 8192  # answers, for each function


def with_cache(plain: Function, cached: Function) -> Function:
    """Two ways to the same answers. Every cache of a ruleset's own comes through here."""
    return cached if IN_USE else plain


def remembered(work_out: Function) -> Function:
    """For a function that reads nothing but its arguments, none of which can change. Its callers share the answer."""
    return with_cache(work_out, cast(Function, lru_cache(MOST_REMEMBERED)(work_out)))
