import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.engine.rules import Rules
from game.solver.coach import play_out
from tests.solver.plain import dealt

PACKAGE = Path(__file__).parents[2] / "game"

COUNT_KERNELS = """
from game.solver import casual, estimate, hindsight, lookahead, states
kernels = {value for module in (casual, estimate, hindsight, lookahead, states)
           for value in vars(module).values() if hasattr(value, "signatures")}
def versions(): return {len(kernel.signatures) for kernel in kernels}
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


def test_nothing_is_left_to_compile_after_warming_up():
    code = """
from game.solver import coach, review, warmup
from tests.solver.plain import Rules, careless_game
warmup.warm_up()
print(versions())
game = careless_game(1, Rules.CLASSIC)
review.grade(game), coach.play_out(game.start), hindsight.best(game.start)
hindsight.best(game.position), hindsight.last_winnable(game)
print(versions())
"""
    assert python(COUNT_KERNELS + code).split() == ["{1}", "{1}"]


def test_advice_is_the_same_on_a_processor_without_wide_vectors(tmp_path):
    code = """
from game.solver.coach import play_out
from tests.solver.plain import Rules, dealt
print(play_out(dealt(3, Rules.RELAXED).position))
"""
    plain = python(code, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path))

    assert plain == str(play_out(dealt(3, Rules.RELAXED).position))


def test_a_read_only_install_caches_elsewhere_or_does_without(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(PACKAGE, tmp_path / "game", ignore=ignored)
    # A file in a folder's place stops even root from writing there.
    blocked = tmp_path / "game" / "solver" / "__pycache__"
    blocked.touch()
    code = """
from game.engine.rules import Rules
from game.solver import states
states.state_space(((),) * 7, Rules.CLASSIC)
print(sum(states._count_heights.stats.cache_hits.values()))
"""

    def cache_hits(home):
        homes = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "NUMBA_CACHE_DIR": ""}
        return python(code, tmp_path, **homes)

    assert [cache_hits(tmp_path / "home") for _ in range(2)] == ["0", "1"]
    assert cache_hits(blocked) == "0"


def test_the_answers_can_be_imported_without_numpy():
    code = "import sys, game.solver.answers; print({'numpy', 'numba'} & set(sys.modules))"

    assert python(code) == "set()"
