import pytest

from game.solver.evaluation import Evaluator

_ANSWERS = {}


@pytest.fixture(autouse=True)
def shared_searches(monkeypatch):
    """Many tests play the same deals, so each distinct search runs once.

    The key holds the sight that the evaluator was made from. So a fresh evaluator and a reused one
    still search separately, and tests can compare them.
    """
    make = Evaluator.__init__

    def init(self, sight):
        make(self, sight)
        self.made_from = sight

    def shared(search):
        def cached(self, sight):
            key = (search, self.made_from, sight)
            if key not in _ANSWERS:
                _ANSWERS[key] = search(self, sight)
            return _ANSWERS[key]

        return cached

    monkeypatch.setattr(Evaluator, "__init__", init)
    for name in ("evaluate", "obvious_move"):
        monkeypatch.setattr(Evaluator, name, shared(getattr(Evaluator, name)))
