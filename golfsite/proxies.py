"""Find the client's address and scheme behind the proxies in GOLF_TRUSTED_PROXIES."""

from django.conf import settings

from golfsite.scopes import Address, Scope, header_values, parse_address


def identify_client(scope: Scope) -> None:
    """Put the client's own address and scheme in the scope."""
    # Daphne speaks plain HTTP, so an HTTPS site is always behind something that ends TLS.
    secure = settings.GOLF_HTTPS
    peer = parse_address(scope["client"][0]) if scope.get("client") else None
    if peer is not None:
        if _is_proxy(peer):
            peer = _forwarded_address(scope, peer)
            if schemes := header_values(scope, b"x-forwarded-proto"):
                secure = schemes[0].lower() in ("https", "wss")
        scope["client"] = (str(peer), scope["client"][1])
    plain = "ws" if scope["type"] == "websocket" else "http"
    scope["scheme"] = plain + "s" if secure else plain


def _forwarded_address(scope: Scope, peer: Address) -> Address:
    """The last address that is not a trusted proxy. The client may have forged earlier ones."""
    for entry in reversed(header_values(scope, b"x-forwarded-for")):
        # Some load balancers add the port.
        address = parse_address(entry) or parse_address(entry.rpartition(":")[0])
        if address is None:
            break
        peer = address
        if not _is_proxy(peer):
            break
    return peer


def _is_proxy(address: Address) -> bool:
    return any(address in network for network in settings.GOLF_TRUSTED_PROXIES)
