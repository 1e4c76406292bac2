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
FOR_EVERY_GM = (
    "table",
    "online",
    "stage",
    "preparing",
    "creatures",
    "story",
    "forecasts",
    "wars",
    "files",
)  # in reading order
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
    return {chapter.name: chapter for chapter in map(_read, sorted(FOLDER.rglob("*.md")))}


@cache
def pictures() -> dict[str, Path]:
    found = (file for file in FOLDER.rglob("*") if file.suffix in (".png", ".jpg", ".webp", ".svg"))
    return {file.relative_to(FOLDER).as_posix(): file for file in found}


def contents() -> dict[str, list[Chapter]]:
    first = [chapters()[name] for name in FOR_EVERY_GM]
    rules = [chapter for name, chapter in chapters().items() if name.startswith("rules/")]
    rest = [chapter for chapter in chapters().values() if chapter not in first + rules]
    return {"Using Wartable": first, "The rules": rules, "Reference": rest}
