"""Pages and downloads."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import segno
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined

from wartable.analysis.forecast import FEWEST_TO_TRUST
from wartable.core.contract.registry import is_installed, ruleset_named, rulesets
from wartable.core.words import counted, listed, percent, signed
from wartable.exchange.printing.press import EMBLEMS
from wartable.web.frame.forms import with_token


def _ruleset_template(name: str) -> str | None:
    """`<ruleset>/board.html` is that file in the ruleset's `view` folder."""
    ruleset, _, file = name.partition("/")
    found = ruleset_named(ruleset).file(f"view/{file}") if is_installed(ruleset) else None
    return found.read_text("utf-8") if found else None


FRAME, WEB = Path(__file__).parents[:2]
TEMPLATES = Environment(
    loader=ChoiceLoader([FileSystemLoader([FRAME, WEB]), FunctionLoader(_ruleset_template)]),
    autoescape=True,
    auto_reload=False,  # or each import in each screen's page would ask the disk
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def qr_code(link: str) -> str:
    return segno.make(link).svg_data_uri(border=3, light="white")


TEMPLATES.filters.update(qr_code=qr_code, signed=signed, counted=counted, listed=listed, percent=percent)
TEMPLATES.globals["FEWEST_TO_TRUST"] = FEWEST_TO_TRUST


@cache
def static_files() -> dict[str, Path]:
    """Each style, script and drawing, by its address under `/static/`. No other file of a folder is served."""
    files = {file.name: file for file in (EMBLEMS, *FRAME.glob("*.svg"))}
    for suffix in ("css", "js"):
        for file in WEB.glob(f"*/*.{suffix}"):
            files[file.name if file.parent == FRAME else f"{file.parent.name}/{file.name}"] = file
        for ruleset in rulesets():
            if board := ruleset.file(f"view/board.{suffix}"):
                files[f"boards/{ruleset.name}.{suffix}"] = board
    return files


class Static(StaticFiles):
    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        file = static_files().get(Path(path).as_posix())
        return (str(file), file.stat()) if file else ("", None)


def page(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    return HTMLResponse(with_token(TEMPLATES.get_template(template).render(context)), status)


def see(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)


def download(content: bytes | str, name: str, suffix: str, media_type: str) -> Response:
    stem = re.sub(r"[^\w]+", "-", name).strip("-").lower() or "wartable"
    disposition = f"attachment; filename*=UTF-8''{quote(stem + suffix)}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
