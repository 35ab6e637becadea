"""Check the Host header of pages and sockets alike, which stops DNS rebinding."""

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from golfsite.scopes import Receive, Scope, Send, header_values, parse_address

# Nobody can register these, so another site cannot point one at this machine.
LOCAL_DOMAINS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")
UNKNOWN_HOST = (
    b"This site does not answer to that name. Its host can add it to GOLF_ALLOWED_HOSTS.\n"
)


def is_allowed(scope: Scope) -> bool:
    domain, _ = split_domain_port(",".join(header_values(scope, b"host")))
    if not domain:
        return False
    if settings.GOLF_ALLOW_LOCAL_HOSTS and _is_local(domain):
        return True
    return validate_host(domain, settings.GOLF_NAMED_HOSTS)


def _is_local(domain: str) -> bool:
    return "." not in domain or domain.endswith(LOCAL_DOMAINS) or parse_address(domain) is not None


async def refuse(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.close"})
        return
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 400, "headers": headers})
    await send({"type": "http.response.body", "body": UNKNOWN_HOST})
