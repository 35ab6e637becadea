"""Leaving a round, removing or excusing a player, and closing a round. Each is safe to repeat."""

from game.features.rounds import entries, joining, store
from game.features.rounds.scorecard import Scorecard
from game.model.errors import NotAllowedError, NotFoundError
from game.players.caller import Caller
from game.players.services import Services


async def leave(caller: Caller, code: str) -> None:
    if not (await joining.find(caller.services, code)).has_left(caller.player_id):
        await joining.find_joined(caller, code)
    await store.change(caller.services, code, lambda card: card.unseat(caller.player_id))
    await _uninvite_leavers(caller.services, code)


async def remove(caller: Caller, code: str, seat: int) -> None:
    def edit(card: Scorecard) -> None:
        if card.terms.is_match:
            raise NotAllowedError("not_in_a_match")
        if caller.player_id != card.starter:
            raise NotAllowedError("starter_only")
        row = next((row for row in card.rows if row.seat == seat), None)
        if row is None or row.player == caller.player_id:
            raise NotFoundError("no_such_seat")
        if row.player:
            card.unseat(row.player, "removed")

    await joining.find_joined(caller, code)
    await store.change(caller.services, code, edit)
    await _uninvite_leavers(caller.services, code)


async def close(caller: Caller, code: str) -> None:
    card = await joining.find_joined(caller, code)
    if not card.may_close(caller.player_id, caller.services.now_ms()):
        raise NotAllowedError("not_in_a_match" if card.terms.is_match else "starter_only")
    await store.change(caller.services, code, Scorecard.close)


async def excuse(services: Services, player: str, group: str) -> None:
    """The player has left a group, such as a club, so its rounds stop waiting for them."""
    for card in await entries.scorecards(services, player):
        if card.terms.group == group:
            await store.change(services, card.code, lambda card: card.excuse(player))


async def _uninvite_leavers(services: Services, code: str) -> None:
    """Someone who has left a round no longer sees its rematch, which must not wait for them."""
    before = await joining.find(services, code)

    def edit(rematch: Scorecard) -> None:
        rematch.invited = [each for each in rematch.invited if not before.has_left(each)]

    if before.rematch:
        await store.change(services, before.rematch, edit)
