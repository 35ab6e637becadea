import pytest

from game.engine.rules import Rules
from tests.vectors.games import GAMES, vector, vector_file


@pytest.mark.parametrize("rules", Rules)
def test_the_engine_plays_the_shared_games_as_recorded(rules):
    lines = vector_file(rules).read_text().splitlines()
    assert len(lines) == GAMES
    assert {line.split()[2] for line in lines} == {"playing", "won", "stuck"}
    for line in lines:
        assert vector(rules, *line.split()[:2]) == line
