"""A battle's scenario, with the units, heroes and homebrew that the GM has brought in since it opened."""

from collections.abc import Iterable
from typing import Any, get_args, get_origin

from wartable.core.model import Model
from wartable.core.scenario import AnySpec, ScenarioSpec, SideSpec, SpecT
from wartable.core.state import Lists, Reinforcement
from wartable.core.words import fold


def _own_lists(model: type[Model], common: type[Model]) -> dict[str, type[Model]]:
    """The lists of named things that a ruleset adds to a common model, each with the model of its items."""
    lists = {}
    for key, field in model.model_fields.items():
        if key not in common.model_fields and get_origin(field.annotation) is list:
            (item,) = get_args(field.annotation)
            if "name" in getattr(item, "model_fields", ()):
                lists[key] = item
    return lists


def homebrew_lists(spec_type: type[AnySpec]) -> dict[str, type[Model]]:
    return _own_lists(spec_type, ScenarioSpec)


def hero_lists(spec_type: type[AnySpec]) -> dict[str, type[Model]]:
    """Those of a side, whose characters belong to no unit."""
    (side,) = get_args(spec_type.model_fields["sides"].annotation)
    return _own_lists(side, SideSpec)


def alike(one: Model, other: Model) -> bool:
    """Whether two pieces of homebrew say the same, however each was typed."""
    return one.model_dump(exclude={"name"}) == other.model_dump(exclude={"name"})


def _extend(holder: dict[str, Any], lists: Lists) -> None:
    for key, records in lists.items():
        names = {fold(record["name"]) for record in records}
        holder[key] = [old for old in holder.get(key, []) if fold(old["name"]) not in names] + records


def reinforced(spec: SpecT, reinforcements: Iterable[Reinforcement]) -> SpecT:
    written = spec.written()
    for each in reinforcements:
        _extend(written, each.homebrew)
        _extend(written["sides"][each.side], each.army)
    return spec.model_validate(written)
