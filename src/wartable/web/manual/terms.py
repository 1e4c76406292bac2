"""Links from a ruleset's own words to the manual, as its `view/terms.yaml` gives them."""

from functools import cache, lru_cache

from markupsafe import Markup

from wartable.core.model import Model, packaged_table
from wartable.core.ruleset import AnyRuleset

FILE = "view/terms.yaml"


class Terms(Model):
    page: str  # of the manual
    board: str  # the section that explains the board
    sections: dict[str, list[str]]  # the terms that each explains. "Engaged with …" stands for all that begin so.

    def address(self, section: str) -> str:
        """A section of another page is written whole, as in "rules/forays#minions"."""
        return f"/manual/{section}" if "#" in section else f"/manual/{self.page}#{section}"

    def section_of(self, label: str) -> str | None:
        """Only a whole label counts, so that a unit named Morale Boosters is no rule."""
        label = label.casefold()
        for section, terms in self.sections.items():
            for term in map(str.casefold, terms):
                if label == term.removesuffix(" …") or (term.endswith("…") and label.startswith(term[:-1])):
                    return section
        return None


@cache
def terms_of(ruleset: AnyRuleset) -> Terms | None:
    return packaged_table(ruleset.package, FILE, Terms) if ruleset.package and ruleset.file(FILE) else None


def board_help(ruleset: AnyRuleset) -> str:
    terms = terms_of(ruleset)
    return terms.address(terms.board) if terms else "/manual/table"


@lru_cache(maxsize=2048)
def rule_link(ruleset: AnyRuleset, label: str) -> str:
    """The label as a link if it names a rule, and otherwise as it is."""
    terms = terms_of(ruleset)
    if terms and (section := terms.section_of(label)):
        return Markup('<a class="rule" href="{}" target="_blank">{}</a>').format(terms.address(section), label)
    return label
