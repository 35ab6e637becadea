"""Settings for a site whose clock a test can move: real time plus the offset in a file."""

import os
import time
from pathlib import Path

import game.clock
from golfsite.settings import *  # noqa: F403

_OFFSET_FILE = Path(os.environ["TEST_CLOCK_FILE"])


def _now_ms():
    return time.time_ns() // 1_000_000 + int(_OFFSET_FILE.read_text())


game.clock.now_ms = _now_ms
