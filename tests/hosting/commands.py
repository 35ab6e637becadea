"""Run `golf` and fetch pages, as a host at a terminal would."""

import http.client
import subprocess
from dataclasses import dataclass
from email.message import Message

from tests.support.site import GOLF, clean_environment


def golf(*arguments, **variables):
    return subprocess.run(
        [*GOLF, *map(str, arguments)],
        env=clean_environment(**{name: str(value) for name, value in variables.items()}),
        capture_output=True,
        text=True,
        timeout=180,
        check=False,
    )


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
