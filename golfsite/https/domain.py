"""The name that the site is served under, and the settings that follow from it."""

import os
import re
from argparse import ArgumentTypeError
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings

from golfsite import saved_settings
from golfsite.errors import SetupError
from golfsite.hosts import LOCAL_DOMAINS

LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory"

_NAME = re.compile(r"([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*")


def parse_name(text: str) -> str:
    """A name as people paste it, such as `https://Golf.Example.org/`."""
    name = text.strip().lower().removeprefix("https://").removeprefix("http://").rstrip("/.")
    try:
        name = name.encode("idna").decode()
    except UnicodeError:
        name = ""
    if not _NAME.fullmatch(name):
        raise ArgumentTypeError(f"must be a name such as golf.example.org, not {text!r}")
    return name


@dataclass(frozen=True)
class Domain:
    name: str
    # Where Caddy listens. An empty host means every address.
    host: str
    http_port: int
    https_port: int

    def __post_init__(self) -> None:
        if self.name.endswith(LOCAL_DOMAINS) and not settings.GOLF_ACME_DIRECTORY:
            raise SetupError(
                f"{self.name} is a private name, and Let's Encrypt certifies only public ones. "
                "Use a name that you have registered, or leave out --domain to play at home."
            )
        url = urlsplit(self.url)
        if (url.scheme, url.hostname) != ("https", self.name):
            raise SetupError(
                f"GOLF_PUBLIC_URL is {self.url}, but --domain is {self.name}. Unset "
                f"GOLF_PUBLIC_URL, or take it out of {saved_settings.path()}."
            )

    @property
    def url(self) -> str:
        """GOLF_PUBLIC_URL can add a port."""
        return settings.GOLF_PUBLIC_URL or f"https://{self.name}"

    @property
    def authority(self) -> str:
        return settings.GOLF_ACME_DIRECTORY or LETS_ENCRYPT

    def configure_workers(self) -> None:
        """A worker reads its settings afresh from the environment."""
        os.environ["GOLF_PUBLIC_URL"] = self.url
        os.environ["GOLF_TRUSTED_PROXIES"] = "127.0.0.1"
