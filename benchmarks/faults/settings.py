"""The tests' settings, with a clock that is moved once. Theirs reads a file at every call."""

import os

from game.runtime.clock import system_clock
from tests.support.site_settings import *  # noqa: F403

_OFFSET_MS = int(os.environ["FAULTS_CLOCK_OFFSET_MS"])


def _moved_clock() -> int:
    return system_clock() + _OFFSET_MS


GOLF_CLOCK = _moved_clock
