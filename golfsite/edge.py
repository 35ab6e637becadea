"""What is settled before a request or a socket reaches the game: who asks, and for which host."""

import ipaddress
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
Application = Callable[[Any, Receive, Send], Awaitable[None]]
Address = ipaddress.IPv4Address | ipaddress.IPv6Address

# Nobody can register these, so a stranger's site cannot point one at this machine.
LOCAL_DOMAINS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")
UNKNOWN_HOST = (
    b"This site does not answer to that name. Its host can add it to GOLF_ALLOWED_HOSTS.\n"
)


def identify_client(scope: Scope) -> None:
    """Put the player's own address and scheme in the scope, believing only configured proxies."""
    # Daphne speaks plain HTTP, so an HTTPS site is always behind something that ends TLS.
    secure = settings.GOLF_HTTPS
    peer = _address(scope["client"][0]) if scope.get("client") else None
    if peer is not None:
        if _is_proxy(peer):
            peer = _forwarded_address(scope, peer)
            if schemes := _listed(scope, b"x-forwarded-proto"):
                secure = schemes[0].lower() in ("https", "wss")
        scope["client"] = (str(peer), scope["client"][1])
    plain = "ws" if scope["type"] == "websocket" else "http"
    scope["scheme"] = plain + "s" if secure else plain


def _forwarded_address(scope: Scope, peer: Address) -> Address:
    """Each proxy appends whom it heard from. Whatever stands left of a stranger may be forged."""
    for entry in reversed(_listed(scope, b"x-forwarded-for")):
        # Some load balancers add the port.
        address = _address(entry) or _address(entry.rpartition(":")[0])
        if address is None:
            break
        peer = address
        if not _is_proxy(peer):
            break
    return peer


def host_is_allowed(scope: Scope) -> bool:
    domain, _ = split_domain_port(",".join(_listed(scope, b"host")))
    if not domain:
        return False
    is_local = "." not in domain or domain.endswith(LOCAL_DOMAINS) or _address(domain) is not None
    if settings.GOLF_ALLOW_LOCAL_HOSTS and is_local:
        return True
    return validate_host(domain, settings.GOLF_NAMED_HOSTS)


async def refuse_host(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.close"})
        return
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 400, "headers": headers})
    await send({"type": "http.response.body", "body": UNKNOWN_HOST})


def _listed(scope: Scope, header: bytes) -> list[str]:
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for value in values for item in value.split(",")]


def _address(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text.strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: Address) -> bool:
    return any(address in network for network in settings.GOLF_TRUSTED_PROXIES)
