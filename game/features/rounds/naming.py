"""The names on a scorecard."""

from collections.abc import Collection

from game.features.rounds.scorecard import Scorecard
from game.players import names
from game.players.services import Services


async def load(
    services: Services, card: Scorecard, players: Collection[str]
) -> dict[str, names.Name]:
    """A round is among friends, but a match pairs strangers."""
    if card.terms.is_match:
        return await names.load_public(services, players)
    return await names.load(services.redis, players)
