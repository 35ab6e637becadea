"""Hints, the winnable check and the review."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Final

from game.analysis import jobs
from game.analysis.client import Progress, SolverClient
from game.analysis.pool import Priority
from game.engine.errors import IllegalMoveError
from game.engine.history import History
from game.engine.messages import Message
from game.engine.position import Move, Status
from game.model.errors import NotAllowedError
from game.model.game import Game
from game.play.moves import Versioned, require_version
from game.play.past_games import Finish, find_to_read
from game.play.presence import find_game
from game.players.caller import Caller
from game.solver.answers import Advice, Attempt, Grades, first_run
from game.store.transaction import Transaction

_COST_OF_A_REVIEW: Final = 20
_COST_OF_AN_ATTEMPT: Final = 3


@dataclass(frozen=True, slots=True)
class Hindsight:
    """The part of a review that looks at the stock."""

    last_winnable: int | None
    coach: History
    best: History


@dataclass(frozen=True, slots=True)
class Review:
    game: Game
    grades: Grades
    # None while the deal is sealed.
    hindsight: Hindsight | None


async def hint(caller: Caller, solver: SolverClient, command: Versioned) -> Advice:
    async def check(tx: Transaction) -> Game:
        game = await find_game(tx, command.game)
        require_version(game, command)
        _require_coaching(game)
        if game.history.position.status is not Status.PLAYING:
            raise IllegalMoveError("nothing_to_hint")
        return game

    game = await caller.transact(check)
    async with solver.charge(1):
        sight = game.history.position.sight
        progress = Progress(Message("thinking"))
        advice = await solver.search(jobs.advise, sight, progress, Priority.HINT)
    await _note_assistance(caller, game)
    return advice


async def last_winnable(
    caller: Caller, solver: SolverClient, command: Versioned
) -> tuple[Game, int | None]:
    """The game, and the most of its moves after which it could still be won."""

    async def check(tx: Transaction) -> Game:
        game = await find_game(tx, command.game)
        require_version(game, command)
        if refusal := game.kind.seal(tx.now_ms):
            raise refusal
        return game

    game = await caller.transact(check)
    async with solver.charge(1):
        progress = Progress(Message("looking_at_stock"))
        moves = await solver.search(jobs.last_winnable, game.history, progress)
    if game.history.position.status is Status.PLAYING:
        await _note_assistance(caller, game)
    return game, moves


async def ended_game(caller: Caller, game_id: str, finish: Finish | None) -> tuple[Game, bool]:
    """A game that may be reviewed, and whether its moves come from the archive."""

    async def check(tx: Transaction) -> tuple[Game, bool]:
        game, is_past = await find_to_read(caller, tx, game_id, finish)
        _require_coaching(game)
        if not (is_past or game.kind.is_closed) and game.history.position.status is Status.PLAYING:
            raise NotAllowedError("review_after_end")
        return game, is_past

    return await caller.transact(check)


async def attempt(
    caller: Caller, solver: SolverClient, game: Game, moves: int, move: Move
) -> Attempt:
    """Grade another move in place of the one that followed ``moves`` moves of an ended game."""
    if moves >= game.moves:
        raise IllegalMoveError("no_such_move")
    position = game.history.rewound(moves).position
    position.after(move)  # Refuses an illegal move.
    question = position.sight, first_run(game.history.moves[moves:]), move
    async with solver.charge(_COST_OF_AN_ATTEMPT):
        graded = await solver.search(jobs.attempt, question, Progress(Message("thinking")))
    await _note_assistance(caller, game)
    return graded


async def review(
    caller: Caller,
    solver: SolverClient,
    game: Game,
    on_first_mistake: Callable[[Grades], Awaitable[None]] | None = None,
) -> Review:
    is_sealed = game.kind.seal(caller.services.now_ms()) is not None
    async with solver.charge(_COST_OF_A_REVIEW):
        progress = Progress(Message("grading"), 0, 1 if is_sealed else 4)
        grades = await solver.search(jobs.grade_to_mistake, game.history, progress, Priority.LONG)
        if any(step.mistake for step in grades.steps):
            if on_first_mistake:
                await _note_assistance(caller, game)
                await on_first_mistake(grades)
            question = game.history, grades
            grades = await solver.search(jobs.grade_rest, question, progress, Priority.LONG)
        hindsight = None if is_sealed else await _hindsight(solver, game.history, grades.followed)
    await _note_assistance(caller, game)
    return Review(game, grades, hindsight)


async def _hindsight(solver: SolverClient, history: History, followed: int) -> Hindsight:
    fork, slow = history.rewound(followed), Priority.LONG
    coach = await solver.search(
        jobs.play_out, fork.position, Progress(Message("coach_plays"), 1, 4), slow
    )
    best = await solver.search(
        jobs.best, history.start, Progress(Message("finding_best"), 2, 4), slow
    )
    last = await solver.search(
        jobs.last_winnable, history, Progress(Message("looking_back"), 3, 4), slow
    )
    return Hindsight(last, fork.after_all(coach.moves), history.restarted().after_all(best.moves))


def _require_coaching(game: Game) -> None:
    if not game.kind.allows_coaching:
        raise NotAllowedError("hand_in_first")


async def _note_assistance(caller: Caller, helped: Game) -> None:
    """Stored once the help is ready and before it is sent, so a failed search costs nothing."""

    async def change(tx: Transaction) -> None:
        game = await find_game(tx, helped.id)
        game.note_assistance()
        tx.push(game)

    if not helped.assisted:
        await caller.transact(change)
        helped.note_assistance()
