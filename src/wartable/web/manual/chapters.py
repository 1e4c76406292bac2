"""The manual's Markdown files, as HTML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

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
