"""The manual, as the table serves it, and the links into it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from fastapi.responses import FileResponse, Response
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.scenario.model import Model, packaged_table
from wartable.web.frame.rendering import page
from wartable.web.server.access import any_visitor, seat_path
from wartable.web.server.live import Visitor

# The manual's Markdown files, as HTML.


_PACKAGE = Path(__file__).parents[2]
# A wheel carries the manual inside the package. A checkout has it beside `src`.
FOLDER = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parents[1] / "docs"
CONTENTS = FOLDER / "README.md"
_MARKDOWN = MarkdownIt("js-default")  # which has tables, and takes no raw HTML


@dataclass(frozen=True)
class Heading:
    level: int
    anchor: str
    words: str


@dataclass(frozen=True)
class Chapter:
    name: str  # "saves" is saves.md
    headings: list[Heading]
    html: Markup

    @property
    def title(self) -> str:
        return self.headings[0].words


def _name_headings(tokens: list[Token]) -> Iterator[Heading]:
    """Gives each the anchor that GitHub would, so that one link serves in both places."""
    seen: list[str] = []
    for opening, inside in pairwise(tokens):
        if opening.type == "heading_open":
            words = "".join(part.content for part in inside.children or ())
            plain = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            anchor = f"{plain}-{seen.count(plain)}" if plain in seen else plain
            seen.append(plain)
            opening.attrSet("id", anchor)
            yield Heading(int(opening.tag[1]), anchor, words)


def _repoint(link: Token, folder: Path) -> None:
    """A link to another page loses its `.md`. One to the source code, which is not served, becomes plain words."""
    file, mark, anchor = str(link.attrs["href"]).partition("#")
    if not file or "://" in file:
        return
    target = (folder / file).resolve()
    if target.suffix == ".md" and target.is_relative_to(FOLDER.resolve()):
        link.attrSet("href", file.removesuffix(".md") + mark + anchor)
    else:
        del link.attrs["href"]


def _read(file: Path) -> Chapter:
    tokens = _MARKDOWN.parse(file.read_text("utf-8"))
    headings = list(_name_headings(tokens))
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the content policy would refuse
        for part in token.children or ():
            if part.type == "link_open":
                _repoint(part, file.parent)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return Chapter(file.relative_to(FOLDER).with_suffix("").as_posix(), headings, Markup(html))


@cache
def chapters() -> dict[str, Chapter]:
    files = sorted(file for file in FOLDER.rglob("*.md") if file != CONTENTS)
    return {chapter.name: chapter for chapter in map(_read, files)}


@cache
def pictures() -> dict[str, Path]:
    found = (file for file in FOLDER.rglob("*") if file.suffix in (".png", ".jpg", ".webp", ".svg"))
    return {file.relative_to(FOLDER).as_posix(): file for file in found}


@cache
def contents() -> dict[str, list[Chapter]]:
    """The chapters that the contents page links to, under each of its headings."""
    parts = {}
    for part in CONTENTS.read_text("utf-8").split("\n## ")[1:]:
        heading, _, links = part.partition("\n")
        parts[heading] = [chapters()[name] for name in re.findall(r"\(([^()]+)\.md\)", links)]
    return parts


# Links from a ruleset's own words to the manual, as its `view/terms.yaml` gives them.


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


# The manual's pages, which every seat may read.


router = APIRouter()


@router.get("/manual/{name:path}")
def manual_page(name: str, visitor: Annotated[Visitor, Depends(any_visitor)]) -> Response:
    """With no name, the list of pages."""
    if name in pictures():
        return FileResponse(pictures()[name])
    if name and name not in chapters():
        raise HTTPException(404)
    own_seat = seat_path(visitor.ticket) if visitor.ticket else None
    return page("manual/manual.html", chapter=chapters().get(name), contents=contents(), own_seat=own_seat)
