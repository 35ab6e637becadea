"""A match's deadlines. They are stored, and applied when the match is next read.

They are counted in the site's uptime, so neither a wrong clock nor an outage costs anyone a match.
"""

from game.features.rounds import entries, store
from game.features.rounds.scorecard import Scorecard
from game.players.services import Services


async def applied(services: Services, card: Scorecard) -> Scorecard:
    uptime_ms = await services.uptime.now_ms()
    if not (card.needs_stand_in(uptime_ms) or card.overdue(uptime_ms)):
        return card
    # A hole that was handed in counts, even if its process died before telling the scorecard.
    own = {player: await entries.load(services, player, card.code) for player in card.seats}

    def edit(card: Scorecard) -> None:
        for player, entry in own.items():
            if entry:
                card.post_strokes(player, entry)
        if card.needs_stand_in(uptime_ms):
            card.seat_stand_in()
        for row in card.overdue(uptime_ms):
            row.is_out_of_time = True

    return await store.change(services, card.code, edit) or card
