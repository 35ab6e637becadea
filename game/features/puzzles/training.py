"""Setting puzzles, and marking the answers."""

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
from game.features.puzzles.model import PART, StoredPuzzle, Training, fingerprint
from game.model.errors import BadMessageError, NotFoundError
from game.play.dealing import current_game
from game.players.caller import Caller
from game.solver.answers import PUZZLE_CARDS, PUZZLE_STOCK, Habit, Marking, Run, first_run
from game.store.transaction import Transaction

T = TypeVar("T")

_COST_OF_A_PUZZLE: Final = 5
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
        puzzle, training = await _change(caller, lambda stored: stored.take_next(habit))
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
        while puzzle is None:
            game = await caller.transact(current_game)
            seed = caller.services.random.getrandbits(64)
            order = game.rules if game else Rules.CLASSIC, training.level, habit, seed
            made = await solver.search(jobs.generate, order, _THINKING, Priority.LONG)
            puzzle = StoredPuzzle.of(made) if made else None
    await _change(caller, lambda stored: stored.add_ready(puzzle, seen))


async def answer(caller: Caller, puzzle_id: str, run: Run) -> tuple[Marking, Training]:
    puzzle = (await load(caller)).current
    if puzzle is None or puzzle.id != puzzle_id:
        raise NotFoundError("puzzle_gone")
    if DRAW in run:
        raise BadMessageError("bad_card")
    position = puzzle.position
    for card in run:
        position = position.after(card)
    solver = _solver_of(caller)
    async with solver.charge(1):
        marking = await solver.search(jobs.mark, (puzzle.puzzle, run), _THINKING)

    def record(training: Training) -> None:
        # Another tab may have answered it meanwhile.
        if training.current and training.current.id == puzzle_id:
            training.record(is_right=marking.is_right)

    return marking, (await _change(caller, record))[1]


async def _from_own_games(
    caller: Caller, training: Training, habit: Habit | None
) -> tuple[StoredPuzzle | None, list[str]]:
    """A puzzle if one is found, and the mistakes that need not be looked at again."""
    mistakes = await recent_mistakes(caller.services, caller.player_id, _MISTAKES_READ)
    decisions = [_decision(each.history) for each in mistakes if habit in {None, each.habit}]
    fresh = [
        (sight, run)
        for sight, run in decisions
        if _is_small(sight) and fingerprint(sight) not in training.mistakes_seen
    ][:_MISTAKES_TRIED]
    if not fresh:
        return None, []
    found = await _solver_of(caller).search(jobs.from_mistakes, fresh, _THINKING, Priority.LONG)
    seen = [
        fingerprint(sight) for (sight, _), puzzle in zip(fresh, found, strict=True) if not puzzle
    ]
    suitable = [puzzle for puzzle in found if puzzle and habit in {None, puzzle.habit}]
    if not suitable:
        return None, seen
    nearest = min(suitable, key=lambda puzzle: abs(puzzle.level - training.level))
    return StoredPuzzle.of(nearest, is_own=True), [*seen, fingerprint(nearest.sight)]


def _decision(before: History) -> tuple[Sight, Run]:
    """What the player saw, and the run that they went on to play."""
    end = History.replayed(before.deck, before.position.rules, before.line, len(before.line))
    return before.position.sight, first_run(end.moves[before.position.moves :])


def _is_small(sight: Sight) -> bool:
    return len(sight.unseen) <= PUZZLE_STOCK or sum(map(len, sight.columns)) <= PUZZLE_CARDS


def _solver_of(caller: Caller) -> SolverClient:
    return SolverClient(caller.services.solver, caller.limiter)


async def _change(caller: Caller, edit: Callable[[Training], T]) -> tuple[T, Training]:
    async def change(tx: Transaction) -> tuple[T, Training]:
        player = await caller.find_or_create_player(tx)
        training = await tx.find(Training, tx.address(PART)) or Training()
        outcome = edit(training)
        await tx.put(tx.address(PART), training)
        # Someone who only solves puzzles has progress worth keeping too.
        player.kept = player.kept or training.answered > 0
        return outcome, training

    return await caller.transact(change)
