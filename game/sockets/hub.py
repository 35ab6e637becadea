"""This process's open tabs: hands them what other tabs did, and sees them out."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from typing import Final

from game import background, clock, metrics
from game.play import dealing, tabs
from game.refusals import RefusalError, UnavailableError
from game.sockets import daily_feed, round_feed
from game.sockets.tab import Tab
from game.store import pushes
from game.store.formats import Game

_CATCHING_UP_AT_ONCE: Final = 8

_tabs: Final[dict[str, Tab]] = {}
_sockets_of_player: Final[Counter[str]] = Counter()
_parting: Final[set[asyncio.Task[None]]] = set()


def sockets_of(player_id: str) -> int:
    return _sockets_of_player[player_id]


def add(tab: Tab) -> None:
    _tabs[tab.visitor.tab] = tab
    _sockets_of_player[tab.visitor.player_id] += 1
    metrics.SOCKETS.inc()


def remove(tab: Tab) -> None:
    tab.is_open = False
    del _tabs[tab.visitor.tab]
    player_id = tab.visitor.player_id
    _sockets_of_player[player_id] -= 1
    if not _sockets_of_player[player_id]:
        del _sockets_of_player[player_id]
    metrics.SOCKETS.dec()
    daily_feed.forget(tab)
    parting = background.spawn(_see_out(tab, clock.now_ms()))
    _parting.add(parting)
    parting.add_done_callback(_parting.discard)


async def wait_until_seen_out(seconds: float) -> None:
    if _parting:
        await asyncio.wait(_parting, timeout=seconds)


async def listen() -> None:
    await pushes.listen(_deliver, lambda: background.spawn(_catch_up(list(_tabs.values()))))


async def _see_out(tab: Tab, at_ms: int) -> None:
    """Stop the game's clock as of the moment the tab went, even if Redis is away for a while."""
    try:
        while True:
            with suppress(UnavailableError):
                async with tab.turn:
                    # With the turn held, an errand is waiting and not halfway through a change.
                    for errand in tab.errands:
                        errand.cancel()
                    await round_feed.forget(tab)
                    await tabs.close(tab.visitor, at_ms)
                return
            await asyncio.sleep(random.uniform(1, 5))
    finally:
        pushes.close_tab(tab.visitor.tab)


def _deliver(message: pushes.GameChanged | pushes.RoundChanged) -> None:
    if isinstance(message, pushes.RoundChanged):
        round_feed.notice(message.round)
        return
    for tab in filter(None, map(_tabs.get, message.tabs)):
        background.spawn(_show_change(tab, message.game, bytes(message.stored)))


async def _show_change(tab: Tab, game_id: str, stored: bytes) -> None:
    with suppress(RefusalError):
        async with tab.turn:
            visitor = tab.visitor
            game = visitor.ledger.open_game(stored)
            if not (tab.is_open and game and visitor.game_id == game_id):
                return
            if visitor.tab not in game.tabs:
                await _push_board(tab, await dealing.open_game(visitor, game_id))
            elif game.version >= tab.version:
                visitor.ledger.hear(game_id, stored)
                await _push_board(tab, game)


async def _push_board(tab: Tab, game: Game) -> None:
    await tab.send(None, tab.board(game))
    tab.tidy()
    if game.replaced_by:
        await tab.send(None, ("replaced", {"game": game.id, "by": game.replaced_by}))


async def _catch_up(waiting: list[Tab]) -> None:
    """Pushes sent while the subscription was down are lost, so every board is sent again."""
    round_feed.notice_all()

    async def take_turns() -> None:
        while waiting:
            tab = waiting.pop()
            with suppress(RefusalError):
                async with tab.turn:
                    if tab.is_open and (game_id := tab.visitor.game_id):
                        await _push_board(tab, await dealing.open_game(tab.visitor, game_id))

    await asyncio.gather(*(take_turns() for _ in range(_CATCHING_UP_AT_ONCE)))
