"""Settings for a site under test: repeatable deals, a clock that can be moved, no work ahead."""

import os
import random
from pathlib import Path

from game.runtime.clock import system_clock
from golfsite.settings import *  # noqa: F403

GOLF_RANDOM = random.Random(2026)
GOLF_WORK_AHEAD = "TEST_WORK_AHEAD" in os.environ

if _offset_file := os.environ.get("TEST_CLOCK_FILE"):

    def _moved_clock():
        return system_clock() + int(Path(_offset_file).read_text())

    GOLF_CLOCK = _moved_clock
