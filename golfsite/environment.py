"""Read and check the settings that come from the environment.

An empty variable counts as unset. No message repeats a value that may hold a secret.
"""

import ipaddress
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from golfsite.errors import SetupError

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_SWITCH = {"on": True, "true": True, "yes": True, "1": True}
_SWITCH |= {"off": False, "false": False, "no": False, "0": False}
_HOST = re.compile(r"[a-z0-9_]([a-z0-9_.-]*[a-z0-9])?|\[[0-9a-f:.]+\]")
_BETWEEN_URLS = re.compile(r"[\s,]+(?=\w+://)")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def text(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def _items(name: str) -> list[str]:
    return (text(name) or "").replace(",", " ").split()


def secrets(name: str) -> list[str]:
    """Values with commas between them. A value may hold spaces."""
    value = text(name) or ""
    return list(dict.fromkeys(filter(None, map(str.strip, value.split(",")))))


def is_off(name: str) -> bool:
    return _SWITCH.get((text(name) or "").lower()) is False


def switch(name: str, *, default: bool) -> bool:
    value = text(name)
    if value is None:
        return default
    if value.lower() not in _SWITCH:
        raise SetupError(f"{name} must be on or off, not {value!r}.")
    return _SWITCH[value.lower()]


def number(name: str, *, default: int, low: int, high: int) -> int:
    value = text(name) or str(default)
    if not (value.isascii() and value.isdigit() and low <= int(value) <= high):
        raise SetupError(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
    return int(value)


def choice(name: str, options: tuple[str, ...], *, default: str) -> str:
    value = text(name) or default
    if value.lower() not in options:
        raise SetupError(f"{name} must be one of {', '.join(options)}, not {value!r}.")
    return value.lower()


def folder(name: str, *, default: Path) -> Path:
    value = text(name)
    return Path(value).expanduser().absolute() if value else default


def hosts(name: str) -> list[str]:
    values = [item.lower() for item in _items(name)]
    for value in values:
        if value != "*" and not _HOST.fullmatch(value.removeprefix(".")):
            raise SetupError(
                f"{name} must list host names with no scheme or port, "
                f"such as golf.example.org, not {value!r}."
            )
    return values


def networks(name: str, *, default: str) -> list[Network]:
    items = [] if is_off(name) else _items(name) or default.split(",")
    try:
        return [ipaddress.ip_network(item, strict=False) for item in items]
    except ValueError as error:
        raise SetupError(
            f"{name} must be off, or list addresses or networks such as 10.0.0.0/8: {error}."
        ) from None


def origin(name: str) -> str | None:
    """An address as browsers write it in Origin: lower case, no default port and no slash."""
    value = text(name)
    if value is None:
        return None
    wrong = SetupError(f"{name} must be an address with no path, such as https://golf.example.org.")
    try:
        url = urlsplit(value.lower())
        port = url.port
    except ValueError:
        raise wrong from None
    host = bracketed(url.hostname or "")
    extras = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if url.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host) or extras:
        raise wrong
    suffix = "" if port in (None, _DEFAULT_PORTS[url.scheme]) else f":{port}"
    return f"{url.scheme}://{host}{suffix}"


def https_url(name: str) -> str | None:
    value = text(name)
    if value is not None and not re.fullmatch(r"https://[^\s/]+(/\S*)?", value):
        raise SetupError(f"{name} must be an address that starts with https://.")
    return value


def redis_urls(name: str) -> list[str]:
    """Whole URLs, separated by commas or spaces. A password or a path may hold those too."""
    value = (text(name) or "").strip(", ")
    urls = _BETWEEN_URLS.split(value) if value else []
    if not all(map(_is_redis_url, urls)):
        raise SetupError(
            f"{name} must look like redis://host:6379/0, rediss://... or unix:///path. "
            "For several nodes of a cluster, give whole URLs with commas between them."
        )
    return list(dict.fromkeys(urls))


def _is_redis_url(value: str) -> bool:
    try:
        url = urlsplit(value)
        if url.scheme == "unix":
            return bool(url.path)
        has_one_host = re.fullmatch(r"[^\s,]+", url.hostname or "") and url.port != 0
    except ValueError:
        return False
    has_database = re.fullmatch(r"/?\d*/?", url.path)
    return url.scheme in ("redis", "rediss") and bool(has_one_host and has_database)


def address(name: str) -> tuple[str, int] | None:
    """HOST:PORT, or a port alone for loopback."""
    value = text(name)
    if value is None:
        return None
    host, _, port = value.rpartition(":")
    if not (port.isascii() and port.isdigit() and 0 < int(port) < 65536):
        raise SetupError(f"{name} must be a port or HOST:PORT, such as 9100, not {value!r}.")
    return host.strip("[]") or "127.0.0.1", int(port)


def bracketed(host: str) -> str:
    """A host as it stands in a URL, where IPv6 addresses need brackets."""
    return f"[{host}]" if ":" in host else host
