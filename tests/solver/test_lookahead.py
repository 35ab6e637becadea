import numpy as np
import pytest

from game.engine.position import DRAW
from game.solver import evaluation, lookahead
from game.solver.stocks import Stocks
from tests.solver.plain import dealt


@pytest.fixture
def shared_searches():
    """Turned off: these tests repeat a search under other limits."""


def evaluate(sight):
    return evaluation.Evaluator(sight).evaluate(sight)


def test_a_narrow_search_comes_close_to_a_full_one(monkeypatch):
    sight = dealt(2).after("AC").after_all([DRAW] * 3).position.sight
    narrow = evaluate(sight).chance
    monkeypatch.setattr(evaluation, "_TO_WIN", lookahead.Limits(threshold=0.3, pairs=20_000_000))

    wide = evaluate(sight).chance

    assert wide > 0.1
    assert narrow == pytest.approx(wide, abs=0.02)


def test_running_out_of_room_for_choices_changes_nothing(monkeypatch):
    sight = dealt(2).position.sight
    expected = evaluate(sight)
    monkeypatch.setattr(lookahead, "_FIRST_CAPACITY", 4)

    assert evaluate(sight) == expected


def test_stocks_count_every_order_once():
    stocks = Stocks.within(np.array([0, 2, 0, 1, 1], np.int32))

    assert [len(orders) for orders in stocks.orders] == [1, 3, 4, 3, 1]
    assert [orders.sum() for orders in stocks.orders] == [1, 3, 7, 12, 12]
