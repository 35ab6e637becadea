"""Each check needs a fresh interpreter. They all start together, and each test awaits its own."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game.engine.rules import Rules
from tests.solver.plain import coached

PACKAGE = Path(__file__).parents[2] / "game"

COUNT_VERSIONS = """
from game.solver import casual, estimate, hindsight, lookahead, states, winnable
from game.solver import coach, levels, review, warmup
from tests.solver.plain import Rules, careless_game
kernels = {value for module in (casual, estimate, hindsight, lookahead, states, winnable)
           for value in vars(module).values() if hasattr(value, "signatures")}
def versions(): return [len(kernel.signatures) for kernel in kernels]
warmup.warm_up()
before = versions()
game = careless_game(1, Rules.STRICT)
review.grade(game), coach.play_out(game.rewound(20).position), hindsight.best(game.start)
hindsight.best(game.position), hindsight.last_winnable(game), levels.level_of(game.start)
print(max(before), versions() == before)
"""
PLAY_OUT = """
from tests.solver.plain import Rules, coached
print(coached(3, Rules.RELAXED))
"""
COUNT_CACHE_HITS = """
from game.solver import winnable
winnable._number(1)
print(sum(winnable._number.stats.cache_hits.values()))
"""


def python(code, folder=PACKAGE.parent, **environment):
    result = subprocess.run(
        [sys.executable, "-c", code],
        cwd=folder,
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def cache_hits_when_read_only(folder):
    """At a first and a second start with a home folder, and at one without."""
    shutil.copytree(PACKAGE, folder / "game", ignore=shutil.ignore_patterns("__pycache__"))
    # A file in a folder's place stops even root from writing there.
    blocked = folder / "game" / "solver" / "__pycache__"
    blocked.touch()
    return [
        python(COUNT_CACHE_HITS, folder, HOME=home, XDG_CACHE_HOME=home, NUMBA_CACHE_DIR="")
        for home in map(str, (folder / "home", folder / "home", blocked))
    ]


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with ThreadPoolExecutor(3) as pool:
        yield {
            "versions": pool.submit(python, COUNT_VERSIONS),
            # Numba keeps the code for each kind of processor apart in its cache.
            "generic": pool.submit(python, PLAY_OUT, NUMBA_CPU_NAME="generic"),
            "read-only": pool.submit(cache_hits_when_read_only, tmp_path_factory.mktemp("install")),
        }


def test_nothing_is_left_to_compile_after_warming_up(started):
    assert started["versions"].result() == "1 True"


def test_advice_is_the_same_on_a_processor_without_wide_vectors(started):
    assert started["generic"].result() == str(coached(3, Rules.RELAXED))


def test_a_read_only_install_caches_elsewhere_or_does_without(started):
    assert started["read-only"].result() == ["0", "1", "0"]


def test_the_answers_and_level_sizes_can_be_imported_without_numpy():
    code = """
import sys, game.engine.levels, game.solver.answers
print({'numpy', 'numba'} & set(sys.modules))
"""
    assert python(code) == "set()"
