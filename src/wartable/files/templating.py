"""Jinja, set up so that users' text stays text."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from wartable.core.words import percent


def environment(package: str) -> Environment:
    """A package's own templates, and then those that the pages share with the reports."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("wartable.files")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = percent
    return templates
