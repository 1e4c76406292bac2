"""Says why something was not done: as JSON to programs and to our scripts, and as a page to a browser."""

import sqlite3
from dataclasses import asdict

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from wartable.campaign.store import MovedOn, NoSuchWar
from wartable.core.faults import BadInput, Forbidden, NotYours
from wartable.core.scenario.model import explain
from wartable.drafts.library import NoSuchDraft
from wartable.storage.battles import NoSuchBattle
from wartable.storage.database import Damaged, SaveTrouble, Unreadable, disk_trouble
from wartable.web.frame.rendering import page
from wartable.web.server.access import KeyInLink, NoKey, WrongSeat
from wartable.web.server.tunnel import OUR_HEADER


def _status_and_reason(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException():
            return error.status_code, "There is no such page." if error.detail == "Not Found" else error.detail
        case RequestValidationError():
            return 422, " ".join(map(explain, error.errors()))
        case NoSuchBattle():
            return 404, "There is no such battle. It may have been deleted."
        case NoSuchDraft():
            return 404, "There is no such scenario. It may have been deleted."
        case NoSuchWar():
            return 404, "There is no such war. It may have been deleted."
        case MovedOn():
            return 409, "The war has moved on since then, so that was not done. Look again."
        case NotYours():
            return 403, str(error)
        case BadInput() | Forbidden() | Unreadable():
            return 422, str(error)
        case SaveTrouble():
            return 507, str(error)
        case OSError() | sqlite3.Error():
            return 507, str(disk_trouble(error))
    return 500, "Wartable could not do that, through a fault of its own. The battle is as it was."


def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, KeyInLink):
        return error.reply
    status, reason = _status_and_reason(error)
    faults = error.faults if isinstance(error, BadInput) else []
    reply: Response
    if request.url.path.startswith("/api/") or request.headers.get("x-requested-with") == "fetch":
        reply = JSONResponse({"error": reason, "faults": [asdict(fault) for fault in faults]}, status)
    elif isinstance(error, NoKey):
        reply = page("server/no_key.html", status, reason=reason)
    elif isinstance(error, WrongSeat):
        reply = page("server/wrong_seat.html", status, reason=reason, own_seat=error.own_seat)
    else:
        battle = request.path_params.get("battle")
        recoverable = isinstance(error, Damaged) and request.method == "GET" and "number" not in request.path_params
        reply = page(
            "server/refusal.html", status, code=status, reasons=faults or [reason], damaged=recoverable and battle
        )
    reply.headers[OUR_HEADER] = "1"  # a fault of our own is answered from outside the guard
    reply.headers.update(getattr(error, "headers", None) or {})
    return reply


def explain_refusals(app: FastAPI) -> None:
    expected = (HTTPException, RequestValidationError, NoSuchBattle, BadInput, Forbidden, SaveTrouble, KeyInLink)
    for kind in (*expected, NoSuchDraft, NoSuchWar, MovedOn, OSError, sqlite3.Error, Exception):
        app.add_exception_handler(kind, refuse)
