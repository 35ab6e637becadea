"""Keep URL paths out of the logs: a round's link or a transfer code gives access to games."""

import logging

from django.http import HttpRequest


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
        return True
