"""Where the table can be reached: on this computer, on its networks, and online."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from wartable.core.faults import BadInput
from wartable.storage.database import plain_trouble
from wartable.storage.disk import write_whole
from wartable.web.server.tunnel import Tunnel

LOOPBACK = ("localhost", "127.0.0.1", "::1")
_VIRTUAL = re.compile(
    r"virtual|vbox|vmnet|vmware|docker|bridge|vpn|wireguard|tailscale|^(br-|virbr|u?tun|tap|wg|zt)", re.I
)
_PUBLIC_URL = re.compile(r"(?:https://)?([a-z0-9](?:[a-z0-9.-]*[a-z0-9])?)(?::([1-9][0-9]{0,4}))?/?")


@dataclass(frozen=True)
class Network:
    address: str  # this computer's
    name: str


def _unlikelihood(network: Network) -> tuple[bool, ...]:
    """Virtual machines and VPNs show in the name, or mostly use other ranges than a home network's."""
    return (
        bool(_VIRTUAL.search(network.name)),
        not network.address.startswith("192.168."),
        network.address.startswith("172."),
    )


def public_origin(typed: str) -> str:
    """The address as a browser writes it in `Origin`."""
    found = _PUBLIC_URL.fullmatch(typed.strip().lower())
    if not found or int(found[2] or 443) > 65535:
        raise BadInput("The public address must be https:// and a name, with no path: https://table.example.com")
    host, port = found.groups("443")
    return f"https://{host}" if port == "443" else f"https://{host}:{port}"


class Addresses:
    """An address of the GM's own is remembered. `--public-url` overrules it until the table is closed."""

    def __init__(self, folder: Path, lan: bool, public_url: str | None) -> None:
        self.lan = lan
        self.has_been_opened = lan  # since Wartable was started
        self.tunnel = Tunnel()
        self.listen: Callable[[bool], Awaitable[None]] | None = None  # the server's way to open and close to the room
        self._public_file = folder / "public-address"
        self._chosen_file = folder / "chosen-address"
        self._known: set[str] = set()
        if public_url is None:
            self.own, self._chosen = _remembered(self._public_file), _remembered(self._chosen_file)
        else:
            self.own, self._chosen = public_origin(public_url), ""

    @property
    def public(self) -> str:
        return self.tunnel.address or self.own

    async def open_to_the_room(self, is_open: bool) -> None:
        """It is not remembered: Wartable starts closed."""
        if self.listen and is_open != self.lan:
            await self.listen(is_open)
        self.lan, self.has_been_opened = is_open, True
        local = [network.address for network in self.networks()]
        if local and self.public and self._chosen not in local:
            self._chosen = local[0]

    def go_online(self, port: int) -> None:
        if not self.own:
            self.tunnel.start(port)
        self._chosen, self.has_been_opened = "", True

    def networks(self) -> list[Network]:
        """Those that the table listens on, likeliest first. They are read afresh, since a laptop moves."""
        if not self.lan:
            return []
        found = [
            Network(ip.ip, adapter.nice_name)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
        ]
        usable = [network for network in found if _is_reachable(network.address)]
        return sorted(usable, key=_unlikelihood)

    def is_local(self, hostname: str | None) -> bool:
        if hostname in LOOPBACK:
            return True
        if hostname not in self._known:
            self._known = {network.address for network in self.networks()}
        return hostname in self._known

    def is_public(self, hostname: str | None, port: int | None) -> bool:
        """Some proxies leave the port out."""
        public = urlsplit(self.public)
        return bool(self.public) and hostname == public.hostname and port in (None, public.port or 443)

    def for_seats(self, in_use: str | None = None) -> str:
        """The public address or a network's, or "" with neither. `in_use` is the one by which the GM came."""
        local = [network.address for network in self.networks()]
        if self._chosen in local:
            return self._chosen
        if self.public:
            return self.public
        return in_use if in_use and in_use in local else next(iter(local), "")

    def choose(self, address: str) -> None:
        if address != self.public and address not in [network.address for network in self.networks()]:
            raise BadInput("The table is no longer at that address. Load this page again.")
        with plain_trouble():
            write_whole(self._chosen_file, address.encode())
        self._chosen = address

    def set_own(self, typed: str) -> None:
        """Nothing typed takes the table offline."""
        public = public_origin(typed) if typed else ""
        with plain_trouble():
            write_whole(self._public_file, public.encode())
        self.tunnel.stop()
        self.own = public
        if public:
            self.choose(public)


def _is_reachable(address: str) -> bool:
    return not ip_address(address).is_loopback and not ip_address(address).is_link_local


def _remembered(file: Path) -> str:
    return file.read_text("utf-8", "replace").strip() if file.is_file() else ""
