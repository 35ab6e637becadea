"""Hints, the winnable check and the review."""

from typing import Any, Final

from game import clock
from game.engine.errors import IllegalMoveError
from game.engine.history import History
from game.engine.position import Status
from game.play import sealing, tabs
from game.play.board import board_view
from game.play.moves import Turn, require_version
from game.players.visitor import Visitor
from game.refusals import NotAllowedError
from game.search import jobs
from game.search.errand import Errand
from game.search.pool import Priority
from game.solver.answers import Advice
from game.store.formats import Game
from game.store.ledger import Edit

_COST_OF_A_REVIEW: Final = 20


async def hint(visitor: Visitor, errand: Errand, turn: Turn) -> Advice:
    async def check(edit: Edit) -> Game:
        game = await tabs.find_game(edit, turn.game)
        require_version(game, turn)
        sealing.refuse_open_hole(game)
        if game.history.position.status is not Status.PLAYING:
            raise IllegalMoveError("The game is over, so there is no move to suggest.")
        return game

    game = await visitor.transact(check)
    await errand.pay(1)
    advice = await errand.search(jobs.advise, game.history.position.sight, "The coach is thinking")
    await _give_up_clean(visitor, game)
    return advice


async def verdict(visitor: Visitor, errand: Errand, turn: Turn) -> dict[str, Any]:
    async def check(edit: Edit) -> History:
        game = await tabs.find_game(edit, turn.game)
        require_version(game, turn)
        sealing.refuse_sealed(game, edit.now_ms)
        return game.history

    history = await visitor.transact(check)
    await errand.pay(1)
    moves = await errand.search(jobs.last_winnable, history, "Looking at the stock")
    return {"winnable": moves == history.position.moves, "rewind_to": moves}


async def review(visitor: Visitor, errand: Errand, game_id: str) -> dict[str, Any]:
    async def check(edit: Edit) -> Game:
        game = await tabs.find_game(edit, game_id)
        sealing.refuse_open_hole(game)
        if not game.hole and game.history.position.status is Status.PLAYING:
            raise NotAllowedError("A game can be reviewed once it is won or stuck.")
        return game

    game = await visitor.transact(check)
    await errand.pay(_COST_OF_A_REVIEW)
    now_ms, history = clock.now_ms(), game.history
    sealed = sealing.is_sealed(game, now_ms)
    parts = 1 if sealed else 4
    grades = await errand.search(
        jobs.grade, history, "Grading your moves", Priority.LONG, (0, parts)
    )
    hindsight = dict.fromkeys(("last_winnable", "coach", "best"))
    if not sealed:
        hindsight = await _hindsight(errand, history, grades.followed, parts)
    await _give_up_clean(visitor, game)
    return {
        "board": board_view(game, now_ms),
        "opening_chance": grades.opening_chance,
        "steps": grades.steps,
        **hindsight,
    }


async def _hindsight(errand: Errand, history: History, followed: int, parts: int) -> dict[str, Any]:
    start, slow = history.start, Priority.LONG
    fork = history.rewound(followed)
    coach = await errand.search(
        jobs.play_out, fork.position, "The coach plays the deal", slow, (1, parts)
    )
    best = await errand.search(jobs.best, start, "Finding the best line", slow, (2, parts))
    last = await errand.search(jobs.last_winnable, history, "Looking back", slow, (3, parts))
    return {
        "last_winnable": last,
        "coach": _line_view(fork.after_all(coach.moves)),
        "best": _line_view(history.restarted().after_all(best.moves)),
    }


def _line_view(end: History) -> dict[str, Any]:
    return {
        "line": end.played,
        "pile": end.pile,
        "score": end.position.score,
        "cards_left": end.position.cards_left,
    }


async def _give_up_clean(visitor: Visitor, helped: Game) -> None:
    """Stored once the help is ready and before it is sent, so a failed search costs nothing."""
    if not (helped.daily and helped.daily.clean):
        return

    async def change(edit: Edit) -> None:
        game = await tabs.find_game(edit, helped.id)
        if game.daily:
            game.daily.clean = False
            edit.tell_other_tabs(game)

    await visitor.transact(change)
    helped.daily.clean = False
