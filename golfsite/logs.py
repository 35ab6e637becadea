"""Keep URL paths, codes and players' ids out of the logs: each gives access to games."""

import logging
import re
from http import HTTPStatus

from django.http import HttpRequest

_SECRET = re.compile(
    r"""
    (golf:(?:\{[cr]:\w{2}|replay:\w{4}))\w+  # a club's, round's or replay's code, in a key
    | \b([0-9a-f]{8})[0-9a-f]{24}\b  # a player's id, anywhere
    """,
    re.VERBOSE,
)


def route_of(request: HttpRequest) -> str:
    """The pattern that a request matched, such as /round/<code>/."""
    match = request.resolver_match
    return f"/{match.route}" if match else "(no route)"


class HideAddresses(logging.Filter):
    """Rewrite Django's reports on a request, which quote its path and at times its Referer."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            # "Forbidden (Referer checking failed - https://...): /path" keeps its first words.
            summary = record.getMessage().partition("/")[0].partition(" - ")[0].rstrip(": ")
            record.msg, record.args = "%s: %s", (summary, route_of(request))
            if getattr(record, "status_code", None) == HTTPStatus.BAD_REQUEST:
                # The fault is the client's, so a traceback would only fill the log.
                record.exc_info = None
        return True


class ShortenSecrets(logging.Formatter):
    """Cut codes and ids short, in tracebacks too. A key becomes a pattern that SCAN can find."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1\2*", super().format(record))
