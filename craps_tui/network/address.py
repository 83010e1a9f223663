"""A shared table's address and code, and the socket that the host listens on."""

import re
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed, NotUnderstood

DEFAULT_PORT = 7711
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # eight of these are 40 bits
_LOOK_ALIKES = str.maketrans("OIL", "011", "-")
EVERY_INTERFACE = "all"


class Address(NamedTuple):
    """Where to find a shared table, and the code that lets a guest in."""

    url: str
    """The whole address, ending in the code. It is saved and shown, but never sent."""
    where: str
    """The host name and port."""
    code: str

    @property
    def url_without_code(self) -> str:
        """The URL to connect to."""
        url = urlsplit(self.url)
        return url._replace(path=url.path.rstrip("/").rpartition("/")[0] + "/").geturl()


def new_join_code() -> str:
    """Return a random table code, such as K7QM-2XPD."""
    return join_code_from_url_path("".join(secrets.choice(_CODE_LETTERS) for _ in range(8)))


def join_code_from_url_path(path: str) -> str:
    """Return the join code at the end of a URL's path, in the standard format such as K7QM-2XPD."""
    letters = path.partition("?")[0].rpartition("/")[2].upper().translate(_LOOK_ALIKES)
    return f"{letters[:4]}-{letters[4:]}"


def is_join_code(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{9}", text, re.ASCII))


def read_address(text: str) -> Address:
    """Parse an address such as HOST:PORT/CODE, or a ws:// or wss:// URL. Raise NotUnderstood if it is neither."""
    text = text.strip().removeprefix("craps join").strip()
    with suppress(ValueError):
        url = urlsplit(text if "://" in text else f"ws://{text}")
        if "://" not in text and url.port is None:
            url = url._replace(netloc=f"{url.netloc}:{DEFAULT_PORT}")
        is_complete = url.scheme in ("ws", "wss") and url.hostname and url.hostname.encode("idna") and url.port != 0
        if is_complete and is_join_code(code := join_code_from_url_path(url.path.rstrip("/"))) and text.isprintable():
            return Address(url._replace(fragment="").geturl(), url.netloc, code)
    raise NotUnderstood(
        f"{quoted(text)} isn't a table's address. Ask the host for one like 192.168.1.20:{DEFAULT_PORT}/K7QM-2XPD."
    )


def listen_on(interface: str, port: int) -> socket.socket:
    """Open a listening socket, on every interface if `interface` is empty. Raise NotAllowed if that fails."""
    is_both = not interface and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if is_both or ":" in interface else socket.AF_INET
    try:
        return socket.create_server((interface, port), family=family, dualstack_ipv6=is_both)
    except (OSError, TypeError, ValueError):
        where = f"port {port} of {quoted(interface)}" if interface else f"port {port}"
        check = f", or give --listen one of this computer's addresses or {EVERY_INTERFACE}" if interface else ""
        raise NotAllowed(
            f"Can't listen on {where}. It is in use or not available. Choose another with --port{check}."
        ) from None


def listening_interface(listener: socket.socket) -> str:
    """Return the address that a socket listens on, or an empty string if it listens on every interface."""
    host: str = listener.getsockname()[0]
    return "" if host in ("0.0.0.0", "::") else host


def address_for_friends(listener: socket.socket) -> str:
    """Return the HOST:PORT that friends connect to. It is read from this computer's interfaces, contacting nothing."""
    host, port = listening_interface(listener), listener.getsockname()[1]
    if not host:
        own = (IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
        host = str(next((each for each in own if not (each.is_loopback or each.is_link_local)), "127.0.0.1"))
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def describe_who_can_connect(interface: str) -> str:
    """Return a sentence that tells the host who can reach a table on this interface."""
    if not interface:
        return "Anyone who can reach this computer on any of its networks can join with the code."
    if ip_address(interface).is_loopback:
        return "Only this computer can connect, or friends through a tunnel."
    return f"Anyone who can reach {interface} can join with the code."
