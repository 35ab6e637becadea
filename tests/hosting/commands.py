"""Run `golf` and fetch pages, as a host at a terminal would."""

import http.client
import io
import subprocess
from dataclasses import dataclass
from email.message import Message

from django.core.management import call_command
from django.test import override_settings

from golfsite import folders
from tests.support.site import GOLF, clean_environment


def golf(*arguments, program=GOLF, **variables):
    return subprocess.run(
        [*program, *map(str, arguments)],
        env=clean_environment(**{name: str(value) for name, value in variables.items()}),
        capture_output=True,
        text=True,
        timeout=180,
        check=False,
    )


def site_settings(data, urls=(), **others):
    """The settings of a site that has only been told its data folder and, perhaps, REDIS_URL."""
    usual = {
        "GOLF_DATA_DIR": data,
        "GOLF_BACKUP_DIR": data / "backups",
        "GOLF_STORED_SECRET": "SECRET_KEY" not in others,
        "GOLF_EMBEDDED_REDIS": not urls,
        "REDIS_URLS": list(urls) or [folders.redis_url(data)],
    }
    return override_settings(**usual | others)


def golf_in_process(*arguments, data, urls=(), **others):
    """Returns what it printed, or raises SetupError. This saves starting Python and Django."""
    output = io.StringIO()
    with site_settings(data, urls, **others):
        call_command(*map(str, arguments), stdout=output, stderr=output)
    return output.getvalue()


def refusal(result):
    """The message of a command that failed as it should: at once, and with no traceback."""
    assert result.returncode != 0
    assert "Traceback" not in result.stderr, result.stderr
    return result.stderr


@dataclass
class Response:
    status: int
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()


def fetch(site, path, headers=None, method="GET", body=None):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return Response(response.status, response.headers, response.read())
    finally:
        connection.close()


def is_healthy(site):
    try:
        return fetch(site, "/healthz").status == 200
    except (OSError, http.client.HTTPException):
        return False
