"""Teeing off on a hole, and handing it in."""

from contextlib import suppress

from game.engine.deals import STOCK_CARDS
from game.features.rounds import computers, deadlines, entries, joining, store
from game.features.rounds.kind import Hole
from game.features.rounds.model import PendingStrokes, RoundEntry
from game.model import timer
from game.model.errors import NotAllowedError, NotFoundError, RefusalError
from game.model.game import Game, pack_deck
from game.model.player import Record, RoundBest
from game.play import dealing, moves, presence
from game.play.presence import SocketCaller
from game.players import outbox
from game.players.caller import Caller
from game.store.transaction import Transaction


async def tee(caller: SocketCaller, code: str, wanted: int | None = None) -> Game:
    """Open the player's current hole, or the ``wanted`` one if they have reached it."""
    card = await joining.find_joined(caller, code)
    terms = card.terms

    async def find_or_deal(tx: Transaction) -> Game:
        entry = await joining.own_entry(caller, tx, card)
        current = len(entry.strokes) + 1
        number = wanted or current
        if number > current:
            raise NotAllowedError("hole_not_reached")
        if number > terms.holes:
            raise NotAllowedError("all_handed_in")
        game_id = entry.game_id(caller.player_id, number)
        if game := await tx.game(game_id):
            return game
        if number < current:
            raise NotFoundError("no_such_game")
        game = Game(
            id=game_id,
            deck=pack_deck(terms.deck(number)),
            rules=terms.rules,
            kind=Hole(round=code, number=number, holes=terms.holes, opened_ms=tx.now_ms),
        )
        await dealing.add_game(caller, tx, game)
        return game

    game = await presence.open_game(caller, find_or_deal)
    assert isinstance(game.kind, Hole)
    caller.services.get(computers.RoundComputers).play_ahead(card, game.kind.number)
    await report_progress(caller, game)
    return game


async def report_progress(caller: Caller, game: Game) -> None:
    """Only for the live strip, so a failure is ignored: the next move reports again."""
    if isinstance(hole := game.kind, Hole) and not hole.handed_in:
        position = game.history.position
        progress = store.Progress(
            hole.number, position.cards_left, STOCK_CARDS - len(position.stock)
        )
        with suppress(RefusalError):
            await store.post_progress(caller.services, hole.round, caller.player_id, progress)


async def post_strokes(caller: Caller, code: str) -> None:
    """Strokes are posted only to the player's seat, so none can arrive after an erase."""
    services, player = caller.services, caller.player_id
    if entry := await entries.load(services, player, code):
        await store.change(
            services, code, lambda card: card.post_strokes(player, entry), renew=True
        )
        await computers.report_win(services, code)


async def hand_in(caller: Caller, command: moves.Versioned) -> Hole:
    async def change(tx: Transaction) -> Hole:
        game = await presence.find_game(tx, command.game)
        hole = game.kind
        if not isinstance(hole, Hole):
            raise NotAllowedError("not_a_hole")
        card = await store.load(caller.services, hole.round)
        if card is None:
            raise NotFoundError("hole_expired")
        if caller.player_id not in card.seats:
            raise NotAllowedError("left_round")
        await deadlines.applied(caller.services, card)
        entry = await joining.own_entry(caller, tx, card)
        moves.require_version(game, command)
        # Read even for a repeat: the first try may have died before it delivered the strokes.
        player = await tx.player()
        if hole.handed_in and game.last_command == command.id:
            return hole
        moves.require_open(game)

        hole.handed_in, game.last_command = True, command.id
        tx.push(game)
        timer.update(game, tx.now_ms)
        await moves.finish(caller, tx, game)
        await _collect_strokes(tx, entry)
        entry.handed_in_at_ms = await caller.services.uptime.now_ms()
        outbox.add(player, PendingStrokes(hole.round))
        _count_round(player.record, entry)
        return hole

    return await caller.transact(change)


async def _collect_strokes(tx: Transaction, entry: RoundEntry) -> None:
    """After a merge a later hole may be in already, or the one handed in may be a second try."""
    while game := await tx.game(entry.game_id(tx.player_id, len(entry.strokes) + 1)):
        if not game.kind.is_closed:
            return
        entry.strokes.append(game.history.position.strokes)


def _count_round(record: Record, entry: RoundEntry) -> None:
    if len(entry.strokes) < entry.holes:
        return
    total = sum(entry.strokes)
    for best in record.round_bests:
        if (best.rules, best.holes) == (entry.rules, entry.holes):
            best.total = min(best.total, total)
            return
    record.round_bests.append(RoundBest(entry.rules, entry.holes, total))
