"""Opens the table: the data folder, the GM's key, the port and the browser."""

import errno
import gc
import os
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import quote

import ifaddr
import uvicorn
from platformdirs import user_data_path

from wartable.core.faults import BadInput
from wartable.web.app import create_app


def _gm_key(folder: Path) -> str:
    """Also proves that the folder can be written to, before any battle depends on that."""
    kept = folder / "key"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"trial")
        if key := os.environ.get("WARTABLE_KEY"):
            return key
        kept.touch(mode=0o600)
        if not kept.read_text("utf-8").strip():
            kept.write_text(secrets.token_urlsafe(24), "utf-8")
        return kept.read_text("utf-8").strip()
    except OSError as error:
        raise BadInput(
            f"Wartable cannot save in {folder}: {error.strerror}. Give another folder with --data."
        ) from None


def lan_addresses() -> tuple[str, ...]:
    """Home networks' addresses first, since containers and VPNs mostly use the other private ranges."""
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return tuple(sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172."))))


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        reason = "is in use. Wartable may be open already; if not, choose" if busy else "cannot be opened. Choose"
        raise BadInput(f"Port {port} {reason} another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(port: int, data: Path | None, lan: bool, browser: bool) -> None:
    folder = data or user_data_path("wartable", appauthor=False)
    key = _gm_key(folder)
    addresses = lan_addresses() if lan else ()
    app = create_app(folder, key, addresses)
    listener = _listen(port, lan)
    link = f"http://127.0.0.1:{listener.getsockname()[1]}/?key={quote(key)}"
    print(f"The table is open at {link}\nBattles are saved in {folder}. Ctrl-C closes the table.", flush=True)
    if lan:
        reach = f"Phones can reach it at {addresses[0]}" if addresses else "No network was found for phones to use"
        print(f"{reach}. Each battle's Seats page has their QR codes.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    # There is no access log, because links carry keys.
    config = uvicorn.Config(app, access_log=False, log_level="warning", timeout_graceful_shutdown=2)
    gc.freeze()  # or each full collection walks all that has been imported, in the middle of an order
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
