"""Settings for a site under test: repeatable deals, a clock that can be moved, no work ahead."""

import os
import random
from pathlib import Path

from game.runtime.clock import system_clock
from golfsite.settings import *  # noqa: F403


class _ReseededRandom:
    """A generator that starts again whenever `Site.reseed` has written another seed."""

    def __init__(self, seed_file: Path) -> None:
        self._seed_file, self._seed, self._generator = seed_file, "", random.Random("")

    def __getattr__(self, name: str) -> object:
        if (seed := self._seed_file.read_text()) != self._seed:
            self._seed, self._generator = seed, random.Random(seed)
        return getattr(self._generator, name)


if _seed_file := os.environ.get("TEST_SEED_FILE"):
    GOLF_RANDOM = _ReseededRandom(Path(_seed_file))

GOLF_WORK_AHEAD = "TEST_WORK_AHEAD" in os.environ

if _offset_file := os.environ.get("TEST_CLOCK_FILE"):

    def _moved_clock():
        return system_clock() + int(Path(_offset_file).read_text())

    GOLF_CLOCK = _moved_clock
