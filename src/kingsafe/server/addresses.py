"""The addresses that people open in a browser, and those that requests come from."""

from __future__ import annotations

import re
import socket
from ipaddress import ip_address

import ifaddr
from starlette.requests import Request

from kingsafe.errors import ChessError, quoted

_ADDRESS = re.compile(r"https?://[^\s/?#][^\s?#]{0,300}", re.IGNORECASE)
_EVERY_INTERFACE = re.compile(r"\w+://(0\.0\.0\.0|\[::\])(?![^:/])")
_PROXIES_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def address_of(listener: socket.socket, host: str) -> str:
    """Where a browser finds a server. No phone can open 0.0.0.0, so that is the machine's own."""
    bound, port = listener.getsockname()[:2]
    if ip_address(bound).is_unspecified:
        host = _on_the_network(listener.family)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def is_loopback(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def is_from_this_machine(request: Request) -> bool:
    """A proxy on this machine connects from here too, so whatever shows a proxy counts against."""
    scope = request.scope
    if not (scope.get("client") and scope.get("server")) or scope["http_version"] == "1.0":
        return False  # 1.0 is what nginx speaks to a server, unless it is told more
    if any(name.startswith(_PROXIES_HEADERS) for name in request.headers):
        return False

    def is_own(host: str | None) -> bool:
        try:
            address = ip_address(host or "")
        except ValueError:
            return host == "localhost"
        return address.is_loopback or address.is_unspecified or host == scope["server"][0]

    return is_own(scope["client"][0]) and is_own(request.url.hostname)


def sign_in_link(address: str, code: str) -> str:
    """The code is in the fragment, so it is in no server's log, and no preview uses it up."""
    if not _ADDRESS.fullmatch(address):
        raise ChessError(
            f"A link needs the server's address, such as http://192.168.1.20:8080, "
            f"not {quoted(address)}."
        )
    if _EVERY_INTERFACE.match(address):
        raise ChessError(
            f"No browser can open {quoted(address)}. Give the address that `kingsafe serve` prints."
        )
    return f"{address.rstrip('/')}/#link={code}"


def _on_the_network(family: socket.AddressFamily) -> str:
    is_v6 = family is socket.AF_INET6
    own = (
        ip_address(each.ip[0] if isinstance(each.ip, tuple) else each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv6 == is_v6
    )
    reachable = (str(each) for each in own if not (each.is_loopback or each.is_link_local))
    return next(reachable, "::1" if is_v6 else "127.0.0.1")
