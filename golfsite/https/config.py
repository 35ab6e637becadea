"""Caddy's configuration, in its JSON form."""

from pathlib import Path
from typing import Any

from golfsite.environment import bracketed
from golfsite.https.domain import LETS_ENCRYPT, Domain

RENEWAL_CHECK = "10m"
# These quote a request's path or its sender's address.
_PRIVATE_LOGS = ["http.log", "http.handlers", "http.stdlib"]


def configuration(domain: Domain, site_port: int, storage: Path) -> dict[str, Any]:
    return {
        "admin": {"disabled": True, "config": {"persist": False}},
        "logging": {"logs": {"default": {"encoder": {"format": "json"}, "exclude": _PRIVATE_LOGS}}},
        "storage": {"module": "file_system", "root": str(storage)},
        "apps": {"http": _servers(domain, site_port), "tls": _certificates(domain)},
    }


def _servers(domain: Domain, site_port: int) -> dict[str, Any]:
    host = bracketed(domain.host)
    redirect = {
        "handler": "static_response",
        "status_code": 308,
        "headers": {"Location": [domain.url + "{http.request.uri}"]},
    }
    proxy = {
        "handler": "reverse_proxy",
        "upstreams": [{"dial": f"127.0.0.1:{site_port}"}],
        # Shorter than the workers' own timeout, so that no request is sent as they hang up.
        "transport": {"protocol": "http", "keep_alive": {"idle_timeout": "30s"}},
    }
    common = {"read_header_timeout": "30s", "automatic_https": {"disable_redirects": True}}
    return {
        "http_port": domain.http_port,
        "https_port": domain.https_port,
        "grace_period": "1s",
        "servers": {
            "plain": {
                **common,
                "listen": [f"{host}:{domain.http_port}"],
                "routes": [{"handle": [redirect]}],
            },
            "secure": {
                **common,
                "listen": [f"{host}:{domain.https_port}"],
                # HTTP/3 would need a UDP port opened in the router too.
                "protocols": ["h1", "h2"],
                "routes": [{"match": [{"host": [domain.name]}], "handle": [proxy]}],
            },
        },
    }


def _certificates(domain: Domain) -> dict[str, Any]:
    issuer = {"module": "acme", "ca": domain.authority, "challenges": {"bind_host": domain.host}}
    if domain.authority != LETS_ENCRYPT:
        # After a failure, Caddy would otherwise try Let's Encrypt's staging server first.
        issuer["test_ca"] = domain.authority
    return {
        "disable_ocsp_stapling": True,
        "automation": {
            # One policy for every name, so that Caddy has no issuer of its own to fall back on.
            "policies": [{"issuers": [issuer], "disable_ocsp_stapling": True}],
            "renew_interval": RENEWAL_CHECK,
        },
    }
