"""Having an opponent play a deal."""

from game.analysis.pool import Priority, SolverPool
from game.engine.deals import Deck
from game.engine.history import History
from game.engine.rules import Rules
from game.features.opponents import jobs
from game.features.opponents.roster import Opponent


async def play(
    solver: SolverPool, opponent: Opponent, deck: Deck, rules: Rules, *, ahead_of_need: bool = False
) -> History:
    """The whole game, which is the same every time. Hints have another queue, and never wait."""
    dealt = History.dealt(deck, rules)
    # The coach takes as long as a hundred of the others' games, so they go first.
    priority = Priority.AHEAD_OF_NEED if ahead_of_need else Priority.LONG
    behind = 0 if opponent.style else 1
    moves = await solver.run(jobs.play_out, (dealt.position, opponent.style), priority, behind)
    return dealt.after_all(moves)
