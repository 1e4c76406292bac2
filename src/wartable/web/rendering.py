"""Pages and downloads."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined

from wartable.analysis.forecast import FEWEST_TO_TRUST
from wartable.core.registry import is_installed, ruleset_named
from wartable.core.words import counted, listed, percent, signed
from wartable.web.once import with_token


def _ruleset_template(name: str) -> str | None:
    """`<ruleset>/board.html` is that file in the ruleset's `view` folder."""
    ruleset, _, file = name.partition("/")
    found = ruleset_named(ruleset).file(f"view/{file}") if is_installed(ruleset) else None
    return found.read_text("utf-8") if found else None


STATIC = Path(__file__).parent / "static"
TEMPLATES = Environment(
    loader=ChoiceLoader([PackageLoader("wartable.web"), FunctionLoader(_ruleset_template)]),
    autoescape=True,
    auto_reload=False,  # or each import in each screen's page would ask the disk
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(signed=signed, counted=counted, listed=listed, percent=percent)
TEMPLATES.globals["FEWEST_TO_TRUST"] = FEWEST_TO_TRUST


def page(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    return HTMLResponse(with_token(TEMPLATES.get_template(template).render(context)), status)


def see(address: str) -> RedirectResponse:
    return RedirectResponse(address, 303)


def download(content: bytes | str, name: str, suffix: str, media_type: str) -> Response:
    stem = re.sub(r"[^\w]+", "-", name).strip("-").lower() or "wartable"
    disposition = f"attachment; filename*=UTF-8''{quote(stem + suffix)}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
