"""Setting puzzles, and marking the answers."""

import time
from collections.abc import Callable
from typing import Final, TypeVar

from game.analysis.client import Progress, SolverClient
from game.analysis.pool import Priority
from game.engine.history import History
from game.engine.messages import Message
from game.engine.position import DRAW, Sight
from game.engine.rules import Rules
from game.features.history.grading import recent_mistakes
from game.features.puzzles import jobs
from game.features.puzzles.model import PART, Answer, StoredPuzzle, Training, fingerprint
from game.model.errors import BadMessageError, NotFoundError
from game.play.dealing import current_game
from game.players.caller import Caller
from game.solver.answers import PUZZLE_CARDS, PUZZLE_STOCK, Habit, Marking, Run, first_run
from game.store.transaction import Transaction

T = TypeVar("T")

_COST_OF_A_PUZZLE: Final = 5
# For one puzzle. The page waits 15 seconds for a reply.
MOST_SEARCHES: Final = 20
_SEARCH_SECONDS: Final = 10
_MISTAKES_READ: Final = 100
_MISTAKES_TRIED: Final = 12
_THINKING: Final = Progress(Message("thinking"))


async def load(caller: Caller) -> Training:
    async def read(tx: Transaction) -> Training:
        return await tx.find(Training, tx.address(PART)) or Training()

    return await caller.transact(read)


async def next_puzzle(caller: Caller, habit: Habit | None) -> tuple[StoredPuzzle, Training]:
    """The same puzzle until it is answered."""
    while True:
        puzzle, training = await update(caller, lambda stored: stored.take_next(habit))
        if puzzle:
            return puzzle, training
        await prepare(caller, habit)


async def prepare(caller: Caller, habit: Habit | None) -> None:
    """Have a new puzzle ready. Every other one is from the player's games, while those last."""
    training = await load(caller)
    if training.has_ready(habit):
        return
    solver = _solver_of(caller)
    async with solver.charge(_COST_OF_A_PUZZLE):
        puzzle, seen = None, list[str]()
        if not (training.current and training.current.is_own):
            puzzle, seen = await _from_own_games(caller, training, habit)
        puzzle = puzzle or await _generate(caller, training.level, habit)
    await update(caller, lambda stored: stored.add_ready(puzzle, seen))
    if puzzle is None:
        raise NotFoundError("no_puzzle_found")


async def answer(caller: Caller, puzzle_id: str, run: Run) -> tuple[Marking, Training]:
    """A puzzle's first answer stands. Another one gets the marking of the first."""
    training = await load(caller)
    if (puzzle := training.current) and puzzle.id == puzzle_id:
        marking = await _mark(caller, Answer(puzzle, run))

        def record(stored: Training) -> bool:
            # Another tab may have answered it meanwhile.
            if is_first := stored.current is not None and stored.current.id == puzzle_id:
                stored.record(run, is_right=marking.is_right)
            return is_first

        is_first, training = await update(caller, record)
        if is_first:
            return marking, training
    if training.last_answer is None or training.last_answer.puzzle.id != puzzle_id:
        raise NotFoundError("puzzle_gone")
    return await _mark(caller, training.last_answer), training


async def _mark(caller: Caller, given: Answer) -> Marking:
    if DRAW in given.run:
        raise BadMessageError("bad_card")
    position = given.puzzle.position
    for card in given.run:
        position = position.after(card)
    solver = _solver_of(caller)
    async with solver.charge(1):
        return await solver.search(jobs.mark, (given.puzzle.puzzle, given.run), _THINKING)


async def _generate(caller: Caller, level: int, habit: Habit | None) -> StoredPuzzle | None:
    """None if a bounded search finds nothing, which can happen for a rare habit."""
    game, give_up_at = await caller.transact(current_game), time.monotonic() + _SEARCH_SECONDS
    for _ in range(MOST_SEARCHES):
        seed = caller.services.random.getrandbits(64)
        order = game.rules if game else Rules.CLASSIC, level, habit, seed
        if made := await _solver_of(caller).search(jobs.generate, order, _THINKING, Priority.LONG):
            return StoredPuzzle.of(made)
        if time.monotonic() > give_up_at:
            break
    return None


async def _from_own_games(
    caller: Caller, training: Training, habit: Habit | None
) -> tuple[StoredPuzzle | None, list[str]]:
    """A puzzle if one is found, and the mistakes that need not be looked at again."""
    mistakes = await recent_mistakes(caller, _MISTAKES_READ)
    # One puzzle from a game is enough: its other mistakes are often nearly the same position.
    games = {
        _decision(each.history): each.game
        for each in mistakes
        if habit in {None, each.habit} and each.game not in training.mistakes_seen
    }
    fresh = [
        (sight, run)
        for sight, run in games
        if _is_small(sight) and fingerprint(sight) not in training.mistakes_seen
    ][:_MISTAKES_TRIED]
    if not fresh:
        return None, []
    found = await _solver_of(caller).search(jobs.from_mistakes, fresh, _THINKING, Priority.LONG)
    seen = [
        fingerprint(sight) for (sight, _), puzzle in zip(fresh, found, strict=True) if not puzzle
    ]
    suitable = [
        (puzzle, games[decision])
        for decision, puzzle in zip(fresh, found, strict=True)
        if puzzle and habit in {None, puzzle.habit}
    ]
    if not suitable:
        return None, seen
    nearest, game = min(suitable, key=lambda each: abs(each[0].level - training.level))
    return StoredPuzzle.of(nearest, is_own=True), [*seen, game]


def _decision(before: History) -> tuple[Sight, Run]:
    """What the player saw, and the run that they went on to play."""
    end = History.replayed(before.deck, before.position.rules, before.line, len(before.line))
    return before.position.sight, first_run(end.moves[before.position.moves :])


def _is_small(sight: Sight) -> bool:
    return len(sight.unseen) <= PUZZLE_STOCK or sum(map(len, sight.columns)) <= PUZZLE_CARDS


def _solver_of(caller: Caller) -> SolverClient:
    return SolverClient(caller.services.solver, caller.limiter)


async def update(caller: Caller, edit: Callable[[Training], T]) -> tuple[T, Training]:
    async def change(tx: Transaction) -> tuple[T, Training]:
        player = await caller.find_or_create_player(tx)
        training = await tx.find(Training, tx.address(PART)) or Training()
        outcome = edit(training)
        await tx.put(tx.address(PART), training)
        # Someone who only solves puzzles has progress worth keeping too.
        player.kept = player.kept or training.answered > 0
        return outcome, training

    return await caller.transact(change)
