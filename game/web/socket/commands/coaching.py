"""Hints, the winnable check, the review and practice copies."""

from functools import partial
from typing import assert_never

from msgspec import Struct

from game.analysis.client import SolverClient
from game.engine.cards import Card
from game.engine.history import History
from game.engine.messages import Message
from game.engine.position import Move
from game.play import coaching, practice
from game.play.past_games import Finish
from game.solver.answers import Advice, Grades, Habit, Step
from game.web.board import BoardView, board_view
from game.web.socket.connection import Connection
from game.web.socket.protocol import MoveCount, OnGame, OnVersion, Reply


class Hint(OnVersion, frozen=True, tag="hint"):
    is_slow = True


class Winnable(OnVersion, frozen=True, tag="winnable"):
    is_slow = True


class OnEndedGame(OnGame, frozen=True, kw_only=True):
    finish: Finish | None = None


class Ended(OnEndedGame, frozen=True, tag="ended"): ...


class Review(OnEndedGame, frozen=True, tag="review"):
    is_slow = True

    parts: bool = False


class Attempt(OnEndedGame, frozen=True, kw_only=True, tag="attempt"):
    is_slow = True

    moves: MoveCount
    move: Move


class Practice(OnGame, frozen=True, kw_only=True, tag="practice"):
    moves: MoveCount


class HintReply(Reply, kw_only=True, tag="hint"):
    move: Move
    win_chance: float
    reason: Message
    run: tuple[Card, ...]
    named: tuple[Card, ...]


class Verdict(Reply, kw_only=True, tag="verdict"):
    winnable: bool
    rewind_to: int | None


class EndedReply(Reply, kw_only=True, tag="ended"):
    board: BoardView
    is_past: bool


class AttemptReply(Reply, kw_only=True, tag="attempt"):
    is_good: bool
    better: Advice


class LineView(Struct):
    line: str
    pile: tuple[Card, ...]
    score: int
    cards_left: int


class FirstMistake(Reply, kw_only=True, tag="first_mistake"):
    """A push. ``steps`` ends with the mistake."""

    command: str
    opening_chance: float
    steps: tuple[Step, ...]
    habits: dict[Habit, Message]


class ReviewReply(Reply, kw_only=True, tag="review"):
    board: BoardView
    opening_chance: float
    steps: tuple[Step, ...]
    habits: dict[Habit, Message]
    last_winnable: int | None = None
    coach: LineView | None = None
    best: LineView | None = None


async def handle(
    connection: Connection,
    solver: SolverClient,
    command: Hint | Winnable | Ended | Review | Attempt | Practice,
) -> Reply:
    caller = connection.caller
    match command:
        case Hint():
            advice = await coaching.hint(caller, solver, command)
            return HintReply(
                move=advice.move,
                win_chance=advice.win_chance,
                reason=advice.reason,
                run=advice.run,
                named=advice.named,
            )
        case Winnable():
            game, moves = await coaching.last_winnable(caller, solver, command)
            return Verdict(winnable=moves == game.moves, rewind_to=moves)
        case Ended():
            game, is_past = await coaching.ended_game(caller, command.game, command.finish)
            return EndedReply(board=board_view(game, caller.services.now_ms()), is_past=is_past)
        case Attempt():
            game, _ = await coaching.ended_game(caller, command.game, command.finish)
            graded = await coaching.attempt(caller, solver, game, command.moves, command.move)
            return AttemptReply(is_good=graded.is_good, better=graded.better)
        case Review():
            game, _ = await coaching.ended_game(caller, command.game, command.finish)
            tell = partial(_push_first_mistake, connection, command.id) if command.parts else None
            review = await coaching.review(caller, solver, game, tell)
            return _review_reply(review, caller.services.now_ms())
        case Practice():
            copy = await practice.open_copy(caller, command.id, command.game, command.moves)
            return connection.board(copy)
        case _:
            assert_never(command)


async def _push_first_mistake(connection: Connection, command_id: str, grades: Grades) -> None:
    await connection.send(
        FirstMistake(
            command=command_id,
            opening_chance=grades.opening_chance,
            steps=grades.steps,
            habits=_habits(grades),
        )
    )


def _habits(grades: Grades) -> dict[Habit, Message]:
    return {step.habit: step.habit.label for step in grades.steps if step.habit}


def _review_reply(review: coaching.Review, now_ms: int) -> ReviewReply:
    reply = ReviewReply(
        board=board_view(review.game, now_ms),
        opening_chance=review.grades.opening_chance,
        steps=review.grades.steps,
        habits=_habits(review.grades),
    )
    if hindsight := review.hindsight:
        reply.last_winnable = hindsight.last_winnable
        reply.coach, reply.best = _line_view(hindsight.coach), _line_view(hindsight.best)
    return reply


def _line_view(end: History) -> LineView:
    return LineView(end.played, end.pile, end.position.score, end.position.cards_left)
