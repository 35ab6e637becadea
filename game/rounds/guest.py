"""Each hole's deal, and the coach, who plays it as a guest."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Final

from game.background import SharedWork
from game.engine.deals import Deck, secret_deck
from game.engine.position import Position
from game.refusals import RefusalError
from game.search import jobs, pool
from game.search.errand import Errand
from game.store import scorecards
from game.store.formats import RoundTerms
from game.store.scorecards import Scorecard

# After this a scorecard goes out without the coach's strokes, and a push brings them later.
_PATIENCE_SECONDS: Final = 5
# The rest of the queue is kept for players who are waiting for an answer.
_MOST_HOLES_AT_ONCE: Final = pool.QUEUE_LENGTH // 4

_playing: SharedWork[tuple[str, int], None] = SharedWork()


def hole_deck(terms: RoundTerms, number: int) -> Deck:
    return secret_deck(f"hole {number} {terms.seed}".encode())


def play_ahead(card: Scorecard, up_to: int) -> None:
    """Start the coach on those of the first holes that it has not played."""
    for number in range(1, up_to + 1):
        if number not in card.coach and len(_playing) < _MOST_HOLES_AT_ONCE:
            _playing.start((card.code, number), partial(_play, card, number))


async def wait_for(errand: Errand, card: Scorecard, number: int) -> None:
    play_ahead(card, number)
    if (card.code, number) not in _playing:
        return
    playing = _playing.start((card.code, number), partial(_play, card, number))

    with suppress(RefusalError):
        await errand.wait_for(
            partial(asyncio.wait, [playing], timeout=_PATIENCE_SECONDS),
            "The coach is finishing the hole",
        )


async def _play(card: Scorecard, number: int) -> None:
    start = Position.dealt(hole_deck(card.terms, number), card.terms.rules)
    playout = await pool.run(jobs.play_out, start, pool.Priority.LONG)
    await scorecards.post_coach(card.code, number, playout.end.strokes)
