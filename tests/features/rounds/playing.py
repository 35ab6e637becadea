"""Rounds played and read in process."""

import pytest

from game.features.rounds import holes
from game.features.rounds.topic import RoundTopic
from game.model.errors import RefusalError
from tests.support.in_process import Versioned, move


async def hand_in(caller, code, cards=0):
    """Scores 35 less `cards`."""
    game = await holes.tee(caller, code)
    while game.history.position.cards_left > 35 - cards:
        game = await move(caller, game, (*game.history.position.playable, "draw")[0])
    await holes.hand_in(caller, Versioned(game.id, game.version))


async def seen_by(caller, code):
    return (await RoundTopic(caller.services, code).load(None)).scorecard(caller.player_id)


async def result(caller, code):
    card = await seen_by(caller, code)
    return card.final, [(row.place, row.late) for row in card.players]


async def refusal(attempt):
    with pytest.raises(RefusalError) as caught:
        await attempt
    return caught.value.message.code
