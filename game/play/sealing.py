"""A sealed deal's undrawn cards, and any line that knows them, stay on the server."""

from game.daily import calendar
from game.refusals import NotAllowedError
from game.store.formats import Game


def is_sealed(game: Game, now_ms: int) -> bool:
    if game.daily:
        return calendar.is_sealed(game.daily.date, now_ms)
    return game.hole is not None and not game.hole.handed_in


def refuse_open_hole(game: Game) -> None:
    if game.hole and not game.hole.handed_in:
        raise NotAllowedError("In a round, that has to wait until you have handed the hole in.")


def refuse_sealed(game: Game, now_ms: int) -> None:
    refuse_open_hole(game)
    if is_sealed(game, now_ms):
        raise NotAllowedError(
            "That would give the stock away while this daily can still be ranked. "
            f"It opens at {calendar.GRACE_HOURS:02}:00 UTC, after the day ends."
        )
