"""Opens the table: the data folder, the GM's key, the port and the browser."""

import asyncio
import errno
import gc
import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

import psutil
import uvicorn
from fastapi import FastAPI
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from wartable.core.faults import BadInput
from wartable.core.words import listed
from wartable.storage.disk import make_folder, scratch_in, write_whole
from wartable.web.app import create_app
from wartable.web.server.addresses import Addresses

# A note in the data folder of the table that is open, so that starting Wartable again can lead to that one.
# The program on the port is never asked, since the GM's key must not be shown to a stranger.


Settings = dict[str, str | bool | None]  # each by the name under which the GM gives it


class _Note(BaseModel):
    process: int
    settings: dict[str, str]  # a fingerprint of each, since some are secrets


def _file(folder: Path, port: int) -> Path:
    return folder / "open-tables" / str(port)


def _fingerprints(settings: Settings) -> dict[str, str]:
    return {name: sha256(str(value).encode()).hexdigest() for name, value in settings.items() if value}


def note_as_open(folder: Path, port: int, settings: Settings) -> None:
    note = _Note(process=os.getpid(), settings=_fingerprints(settings))
    write_whole(_file(folder, port), note.model_dump_json().encode(), secret=True)


def _note_of_table_on(folder: Path, port: int) -> _Note | None:
    """A note outlives its table, so it counts only if its process is the one that listens."""
    with suppress(OSError, ValidationError, psutil.Error):
        note = _Note.model_validate_json(_file(folder, port).read_bytes())
        sockets = psutil.Process(note.process).net_connections("tcp4")
        if any(each.status == psutil.CONN_LISTEN and each.laddr[1:] == (port,) for each in sockets):
            return note
    return None


def is_open(folder: Path, port: int, settings: Settings) -> bool:
    """Whether this folder's table is on the port. It is refused if it lacks a setting that is wanted now."""
    note = _note_of_table_on(folder, port)
    if note is None:
        return False
    if lacking := [name for name, wanted in _fingerprints(settings).items() if note.settings.get(name) != wanted]:
        raise BadInput(f"Wartable is open already, but not with this {listed(lacking)}. Close it, and start it again.")
    return True


def _gm_key(folder: Path) -> str:
    """Also proves that the folder can be written to, before any battle depends on that."""
    kept = folder / "key"
    try:
        make_folder(folder)
        with scratch_in(folder) as scratch:
            (scratch / "trial").write_bytes(b"trial")
        if key := os.environ.get("WARTABLE_KEY"):
            return key
        if not (kept.is_file() and kept.read_text("utf-8").strip()):
            write_whole(kept, secrets.token_urlsafe(24).encode(), secret=True)
        return kept.read_text("utf-8").strip()
    except OSError as error:
        raise BadInput(
            f"Wartable cannot save in {folder}: {error.strerror}. Give another folder with --data."
        ) from None


def _in_use(port: int) -> BadInput:
    return BadInput(
        f"Port {port} is in use by another program, or by a Wartable with another data folder. "
        "Close that, or choose another port with --port."
    )


def _bind(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _in_use(port) from None
        raise BadInput(f"Port {port} cannot be opened. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _listen(port: int, lan: bool) -> socket.socket:
    # macOS and Windows let 127.0.0.1 and 0.0.0.0 each bind one port, so binding alone would not find the other table.
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=0.25):
        raise _in_use(port)
    return _bind(port, lan)


def _announce(link: str, folder: Path, addresses: Addresses) -> None:
    lines = [f"The table is open at {link}", f"Battles are saved in {folder}."]
    if addresses.public:
        lines.append(f"It also answers at {addresses.public}.")
    if networks := addresses.networks():
        lines.append(f"Phones can reach it at {networks[0].address}. Press Invite players, on a battle or a war.")
    elif addresses.lan:
        lines.append("No network was found for phones to use. Join one, and then press Invite players.")
    print(*lines, "Leave this window open while you play. Ctrl-C closes the table.", sep="\n", flush=True)


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, port: int, note_lan: Callable[[bool], None]) -> None:
        config = uvicorn.Config(
            app,
            access_log=False,  # links carry keys
            log_level="warning",
            proxy_headers=False,  # uvicorn would believe them from loopback, which is where a tunnel comes from
            server_header=False,
            ws="none",  # the guard reads only HTTP
            timeout_keep_alive=120,  # longer than a proxy's 90, or it sends a request down a line that has just closed
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self.polls, self.port, self.note_lan = app.state.site.polls, port, note_lan
        app.state.site.addresses.listen = self.listen

    async def _accept_on(self, listener: socket.socket) -> None:
        protocol: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        speaking = partial(protocol, config=self.config, server_state=self.server_state, app_state=self.lifespan.state)
        self.servers = [await asyncio.get_running_loop().create_server(speaking, sock=listener)]

    async def listen(self, lan: bool) -> None:
        """Opens the port to the room, or closes it and cuts off those who are there. This computer notices nothing."""
        for server in self.servers:
            server.close()
        try:
            listener = _bind(self.port, lan)
        except BadInput:
            await self._accept_on(_bind(self.port, not lan))
            raise
        await self._accept_on(listener)
        for connection in [] if lan else list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname")[0] != "127.0.0.1":
                connection.transport.abort()
        self.note_lan(lan)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.polls.answer_all()  # or closing would wait for them
        await super().shutdown(sockets)


def _link(port: int, key: str) -> str:
    return f"http://127.0.0.1:{port}/?key={quote(key)}"


def serve(port: int, data: Path | None, lan: bool, public_url: str | None, webhook: str | None, browser: bool) -> None:
    folder = data or user_data_path("wartable", appauthor=False)
    key = _gm_key(folder)
    settings: Settings = {"key": key, "--lan": lan, "--public-url": public_url, "--webhook": webhook}
    if is_open(folder, port, settings):
        print(f"The table is already open at {_link(port, key)}", flush=True)
        if browser:
            webbrowser.open(_link(port, key))
        return
    listener = _listen(port, lan)
    port = listener.getsockname()[1]  # which the system has picked, if it was 0

    def note_lan(is_open: bool) -> None:
        note_as_open(folder, port, settings | {"--lan": is_open})

    note_lan(lan)
    app = create_app(folder, key, lan, public_url, webhook)
    link = _link(port, key)
    _announce(link, folder, app.state.site.addresses)
    if browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    gc.freeze()  # or each full collection walks all that has been imported, in the middle of an order
    # The usual loop on Windows closes the listener for good after one failed accept.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_Server(app, port, note_lan).serve([listener]))
