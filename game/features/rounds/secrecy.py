"""When a hole that has been handed in may be shown to others. A replay gives its stock away."""

from game.features.rounds import entries, store
from game.features.rounds.scorecard import Scorecard
from game.players.services import Services


async def reveal(services: Services, code: str, hole: int) -> bool:
    """Whether a hole may be shared. If so, whoever joins from now on is outside the result."""
    is_allowed = True

    def edit(card: Scorecard) -> None:
        nonlocal is_allowed
        if is_allowed := not _is_secret(card, hole, None):
            card.has_replay = True

    await store.change(services, code, edit)
    return is_allowed


async def is_secret(services: Services, code: str, hole: int, viewer: str | None = None) -> bool:
    """Ask each time that a shared hole is shown, since someone may have joined."""
    card = await store.load(services, code)
    return card is not None and _is_secret(card, hole, viewer)


async def round_of(services: Services, player: str, game_id: str, hole: int) -> str | None:
    """The code of the round on the player's list that this game was a hole of."""
    for code in await entries.codes(services, player):
        entry = await entries.load(services, player, code)
        if entry and entry.game_id(player, hole) == game_id:
            return code
    return None


def _is_secret(card: Scorecard, hole: int, viewer: str | None) -> bool:
    """Until the round is closed, a stranger may be one of its players without their cookie."""
    yet_to_play = {player for player, row in card.seats.items() if len(row.strokes) < hole}
    if viewer in card.seats or card.is_closed:
        return viewer in yet_to_play
    return bool(yet_to_play or card.awaited)
