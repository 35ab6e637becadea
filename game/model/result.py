"""How a game ended."""

from game.model.documents import Part


class Result(Part):
    cards_left: int
    score: int
    time_ms: int
    chains: tuple[int, ...] = ()

    def beats(self, other: "Result | None") -> bool:
        return other is None or self._order() < other._order()

    def _order(self) -> tuple[int, int, int]:
        return self.cards_left, -self.score, self.time_ms
