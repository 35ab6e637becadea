"""Pushes a round's scorecard and course to the sockets that follow it."""

import asyncio
import itertools
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from game import background, protocol
from game.refusals import RefusalError
from game.rounds import guest
from game.rounds.sheet import Sheet
from game.sockets.tab import Reply, Tab
from game.store import scorecards

_ROUNDS_A_SOCKET: Final = 8
# Changes that come sooner are merged.
_PAUSE_SECONDS: Final = 0.2
# Nobody announces the end of a crashed process's tabs, so each round is read again now and then.
_RECHECK_SECONDS: Final = 15


@dataclass(slots=True)
class _Follower:
    # Which load of the sheet it last saw, and a hash of the last frame of each type.
    load: int = -1
    sent: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class _Feed:
    followers: dict[Tab, _Follower] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)


_feeds: Final[dict[str, _Feed]] = {}
_followed: Final[dict[Tab, list[str]]] = {}
_loads: Final = itertools.count()


async def follow(tab: Tab, code: str) -> _Follower:
    codes = _followed.setdefault(tab, [])
    if code not in codes:
        if len(codes) == _ROUNDS_A_SOCKET:
            await _unfollow_oldest(tab)
        codes.append(code)
    if code not in _feeds:
        _feeds[code] = _Feed()
        background.spawn(_run(code, _feeds[code]))
    follower = _feeds[code].followers.setdefault(tab, _Follower())
    await scorecards.arrive(code, tab.visitor.tab, tab.visitor.player_id)
    notice(code)
    return follower


async def scorecard(tab: Tab, code: str) -> Reply:
    """Follow the round, and reply with its scorecard."""
    follower = await follow(tab, code)
    follower.load = next(_loads)
    view = (await Sheet.load(code)).scorecard_view(tab.visitor.player_id)
    # Pushes are for changes, so the first scorecard is not sent twice.
    follower.sent.setdefault("scorecard", hash(protocol.frame("scorecard", None, view)))
    return "scorecard", view


def notice(code: str) -> None:
    if feed := _feeds.get(code):
        feed.changed.set()


async def forget(tab: Tab) -> None:
    """May be called again if Redis was out of reach."""
    while _followed.get(tab):
        await _unfollow_oldest(tab)
    _followed.pop(tab, None)


async def _unfollow_oldest(tab: Tab) -> None:
    code = _followed[tab][0]
    if feed := _feeds.get(code):
        feed.followers.pop(tab, None)
        feed.changed.set()
    await scorecards.depart(code, tab.visitor.tab)
    _followed[tab].remove(code)


async def _run(code: str, feed: _Feed) -> None:
    try:
        while feed.followers:
            with suppress(TimeoutError):
                await asyncio.wait_for(feed.changed.wait(), _RECHECK_SECONDS)
            feed.changed.clear()
            with suppress(RefusalError):
                await _push_changes(code, feed)
            await asyncio.sleep(_PAUSE_SECONDS)
    finally:
        del _feeds[code]


async def _push_changes(code: str, feed: _Feed) -> None:
    load, sheet = next(_loads), await Sheet.load(code)
    for tab, follower in list(feed.followers.items()):
        viewer = tab.visitor.player_id
        if viewer not in sheet.card.seats:
            continue
        guest.play_ahead(sheet.card, sheet.holes_done(viewer))
        if tab.is_open and tab.visitor.tab not in sheet.card.tabs and tab in feed.followers:
            await scorecards.arrive(code, tab.visitor.tab, viewer)
        async with tab.turn:
            if load < follower.load:
                feed.changed.set()
                continue
            views = {"scorecard": sheet.scorecard_view(viewer), "course": sheet.course_view(viewer)}
            for kind, view in views.items():
                text = protocol.frame(kind, None, view)
                if follower.sent.get(kind) != hash(text):
                    follower.sent[kind] = hash(text)
                    await tab.send_text(text)


def notice_all() -> None:
    for code in _feeds:
        notice(code)
