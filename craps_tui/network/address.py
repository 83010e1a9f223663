"""Where a table is, and the code that lets a friend in."""

import re
import secrets
import socket
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from craps_tui.rules.prose import quoted
from craps_tui.rules.refusal import NotAllowed, NotUnderstood

PORT = 7711
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # eight of these are 40 bits
_MISREAD = str.maketrans("OIL", "011", "-")
_EVERY_INTERFACE = ("", "0.0.0.0", "::")


class Address(NamedTuple):
    url: str
    where: str
    code: str


def new_code() -> str:
    return code_in("".join(secrets.choice(_LETTERS) for _ in range(8)))


def code_in(path: str) -> str:
    """The end of a path, written as codes are, however it was typed."""
    letters = path.rstrip("/").rpartition("/")[2].upper().translate(_MISREAD)
    return f"{letters[:4]}-{letters[4:]}"


def read_address(text: str) -> Address:
    text = text.strip().removeprefix("craps join").strip()
    try:
        url = urlsplit(text if "://" in text else f"ws://{text}")
        if "://" not in text and url.port is None:
            url = url._replace(netloc=f"{url.netloc}:{PORT}")
        is_whole = url.scheme in ("ws", "wss") and url.hostname and url.hostname.encode("idna") and url.port != 0
        if is_whole and re.fullmatch(r"[\w-]{9}", code := code_in(url.path), re.ASCII) and text.isprintable():
            return Address(url._replace(fragment="").geturl(), url.netloc, code)
    except ValueError:
        pass
    raise NotUnderstood(
        f"{quoted(text)} is no table's address. Ask the host: it is like 192.168.1.20:{PORT}/K7QM-2XPD."
    )


def listen_on(interface: str, port: int) -> socket.socket:
    is_both = not interface and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if is_both or ":" in interface else socket.AF_INET
    try:
        return socket.create_server((interface, port), family=family, dualstack_ipv6=is_both)
    except (OSError, TypeError, ValueError):
        where = f"port {port} of {quoted(interface)}" if interface else f"port {port}"
        check = ", or an address of this machine with --listen" if interface else ""
        raise NotAllowed(
            f"Cannot listen on {where}: it is busy, or not ours. Choose another with --port{check}."
        ) from None


def interface_of(listener: socket.socket) -> str:
    """The one address that it listens on, or nothing for all."""
    host: str = listener.getsockname()[0]
    return "" if host in _EVERY_INTERFACE else host


def own_address(listener: socket.socket) -> str:
    """HOST:PORT for friends. This machine's address is read from its interfaces, so nothing is contacted."""
    host, port = interface_of(listener), listener.getsockname()[1]
    if not host:
        own = (IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
        host = str(next((each for each in own if not (each.is_loopback or each.is_link_local)), "127.0.0.1"))
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
