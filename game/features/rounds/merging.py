"""Giving one player's rounds to another. Every step can be repeated."""

from functools import partial

from game.features.rounds import entries, holes, joining, store
from game.features.rounds.kind import Hole
from game.features.rounds.model import RoundEntry
from game.features.rounds.scorecard import Scorecard
from game.players.caller import Caller
from game.store.transaction import Transaction


async def merge(survivor: Caller, merged_id: str) -> None:
    """Bars on rejoining need no step: ``joining`` tests the ids that a player has taken in."""
    for card in await entries.scorecards(survivor.services, merged_id):
        await _merge_round(survivor, merged_id, card)


async def _merge_round(survivor: Caller, merged_id: str, card: Scorecard) -> None:
    services, player = survivor.services, survivor.player_id
    theirs = await entries.load(services, merged_id, card.code)
    entry = await survivor.transact(partial(_merge_entry, survivor, merged_id, theirs, card))
    await store.change(services, card.code, lambda card: card.merge(merged_id, player, entry))
    await survivor.undo_if_erased(
        lambda: store.change(services, card.code, lambda card: card.unseat(player))
    )
    # A hole may have been handed in meanwhile.
    await holes.post_strokes(survivor, card.code)


async def _merge_entry(
    survivor: Caller, merged_id: str, theirs: RoundEntry | None, card: Scorecard, tx: Transaction
) -> RoundEntry:
    own = await joining.own_entry(survivor, tx, card)
    if theirs is None or merged_id not in card.seats:
        return own
    tries = {survivor.player_id: own, merged_id: theirs}
    kept = card.row_kept_of(merged_id, survivor.player_id)
    if kept.player and card.is_in_final_result(kept):
        tries = {kept.player: tries[kept.player]}

    games: dict[int, str] = {}
    strokes: list[int] = []
    for number in range(1, own.holes + 1):
        opened = [await _opened(tx, player, entry, number) for player, entry in tries.items()]
        if first := min(filter(None, opened), key=lambda each: each[0], default=None):
            _, games[number], taken = first
            if len(strokes) == number - 1:
                strokes += taken
    own.games, own.strokes = games, strokes
    return own


async def _opened(
    tx: Transaction, player: str, entry: RoundEntry, number: int
) -> tuple[int, str, list[int]] | None:
    """When a player opened a hole, its game, and its strokes if it was handed in."""
    game_id, taken = entry.game_id(player, number), entry.strokes[number - 1 : number]
    game = await tx.game(game_id)
    if game is None or not isinstance(hole := game.kind, Hole):
        # A hole's game expires a month after it was handed in.
        return (0, game_id, taken) if taken else None
    taken = [game.history.position.strokes] if hole.handed_in else []
    return hole.opened_ms or game.first_move_ms or 0, game_id, taken
