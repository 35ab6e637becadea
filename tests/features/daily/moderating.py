"""`golf moderate` against a running site, without the cost of starting Python."""

import io

from django.core.management import call_command
from django.test import override_settings

from tests.support.in_process import Clock


def moderator(site, now):
    """Returns a function that returns what the command printed, or raises CommandError."""

    def moderate(*words):
        output = io.StringIO()
        with override_settings(REDIS_URLS=[site.redis_url], GOLF_CLOCK=Clock(now)):
            call_command("moderate", *words, stdout=output)
        return output.getvalue()

    return moderate
