"""Teeing off on a hole, and handing it in."""

from contextlib import suppress

from game.play import dealing, moves, tabs, timer
from game.players import ids, statistics
from game.players.visitor import Visitor
from game.refusals import NotAllowedError, NotFoundError, UnavailableError
from game.rounds import guest, joining
from game.store import scorecards
from game.store.formats import FORMAT, Game, HoleFacts, UnpostedHole, pack_deck
from game.store.ledger import Edit


async def tee(visitor: Visitor, code: str) -> Game:
    card = await joining.find_joined(visitor, code)
    terms = card.terms

    async def find_or_deal(edit: Edit) -> Game:
        number = len((await joining.own_entry(visitor, edit, card)).strokes) + 1
        if number > terms.holes:
            raise NotAllowedError("You have handed in every hole of this round.")
        game_id = ids.hole_game_id(visitor.player_id, code, number)
        if game := await edit.game(game_id):
            return game
        game = Game(
            format=FORMAT,
            id=game_id,
            deck=pack_deck(guest.hole_deck(terms, number)),
            rules=terms.rules,
            hole=HoleFacts(
                round=code, number=number, holes=terms.holes, expires_ms=terms.expires_ms
            ),
        )
        await dealing.add_game(visitor, edit, game)
        return game

    game = await tabs.show(visitor, find_or_deal)
    assert game.hole
    guest.play_ahead(card, game.hole.number)
    await report_progress(visitor, game)
    return game


async def report_progress(visitor: Visitor, game: Game) -> None:
    """Only for the live strip, so a failure is let go: the next move reports again."""
    if hole := game.hole:
        cards_left = game.history.position.cards_left
        with suppress(UnavailableError):
            await scorecards.post_progress(hole.round, visitor.player_id, hole.number, cards_left)


async def hand_in(visitor: Visitor, turn: moves.Turn) -> HoleFacts:
    async def change(edit: Edit) -> HoleFacts:
        game = await tabs.find_game(edit, turn.game)
        hole = game.hole
        if hole is None:
            raise NotAllowedError("Only a hole of a round can be handed in.")
        entry = await edit.round(hole.round)
        if entry is None or hole.expires_ms <= edit.now_ms:
            raise NotFoundError("This hole's round has expired.")
        moves.require_version(game, turn)
        # Read even for a repeat: the first attempt may have died before it posted the strokes.
        player = await edit.player()
        if hole.handed_in and game.last_command == turn.id:
            return hole
        moves.refuse_handed_in(game)

        hole.handed_in, game.last_command = True, turn.id
        edit.tell_other_tabs(game)
        timer.settle(game, edit.now_ms)
        strokes = game.history.position.strokes
        entry.strokes.append(strokes)
        player.unposted.append(UnpostedHole(hole.round, hole.number, strokes))
        if len(entry.strokes) == entry.holes:
            statistics.count_round(player.record, entry)
        return hole

    return await visitor.transact(change)
