"""Pushes a day's standings to the sockets that watch it, at most once a second.

Each process reads the part that everyone shares once a second, however many results arrive.
Watchers' own places take a read each, so a crowd has them brought up to date in turn.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Final, TypeAlias

from game import background, clock, protocol
from game.daily import calendar, deals
from game.daily.standings import (
    NO_PLACE,
    Overview,
    Place,
    load_overview,
    load_place,
    standing_view,
)
from game.engine.rules import DAILY_RULES, Rules
from game.refusals import RefusalError
from game.search.errand import Errand
from game.sockets.tab import Reply, Tab
from game.store.formats import DailyDeal

_PAUSE_SECONDS: Final = 1
_PLACES_A_PASS: Final = 100
# Sending to a crowd in one go would hold up everyone's moves.
_SENDS_AT_A_TIME: Final = 10
_BREATHER_SECONDS: Final = 0.002

# Today's date, and each ruleset's overview.
_State: TypeAlias = tuple[date, list[Overview]]


@dataclass(slots=True)
class _Watcher:
    places: list[Place]
    # What its last frame showed, and what its places were read beside.
    shown: _State
    placed: _State


@dataclass(slots=True)
class _Feed:
    state: _State
    watchers: dict[Tab, _Watcher] = field(default_factory=dict)


_feeds: Final[dict[date, _Feed]] = {}


async def watch(tab: Tab, errand: Errand, day: date) -> Reply:
    dealt = {rules: await deals.deal_for(day, rules, errand) for rules in DAILY_RULES}
    state = await _load_state(day, dealt)
    watcher = _Watcher(await _load_places(state, tab), state, state)
    forget(tab)
    if tab.is_open:
        if day not in _feeds:
            _feeds[day] = _Feed(state)
            background.spawn(_run(day, _feeds[day], dealt))
        feed = _feeds[day]
        if state != feed.state:
            feed.state = state
        watcher.shown = watcher.placed = feed.state
        feed.watchers[tab] = watcher
    return "standings", _view(day, watcher, tab)


def forget(tab: Tab) -> None:
    for feed in _feeds.values():
        feed.watchers.pop(tab, None)


async def _run(day: date, feed: _Feed, dealt: dict[Rules, DailyDeal]) -> None:
    try:
        while feed.watchers:
            await asyncio.sleep(_PAUSE_SECONDS)
            now_ms = clock.now_ms()
            with suppress(RefusalError):
                # The boards of a day that is over stand still.
                if calendar.is_sealed(day, now_ms) or calendar.day_of(now_ms) != feed.state[0]:
                    before, state = feed.state, await _load_state(day, dealt)
                    if feed.state is before and state != before:
                        feed.state = state
                await _push_changes(day, feed)
    finally:
        del _feeds[day]


async def _push_changes(day: date, feed: _Feed) -> None:
    state, moved = feed.state, set()
    behind = [(tab, each) for tab, each in feed.watchers.items() if each.placed is not state]
    for tab, watcher in behind[:_PLACES_A_PASS]:
        places = await _load_places(state, tab)
        if places != watcher.places:
            moved.add(tab)
        watcher.places, watcher.placed = places, state
        if tab in feed.watchers:
            feed.watchers[tab] = feed.watchers.pop(tab)

    for_onlookers, sent = "", 0
    for tab, watcher in list(feed.watchers.items()):
        if not tab.is_open or (watcher.shown is feed.state and tab not in moved):
            continue
        if feed.state is not state:
            state, for_onlookers = feed.state, ""
        watcher.shown = state
        if all(place is NO_PLACE for place in watcher.places):
            text = for_onlookers = for_onlookers or _frame(day, watcher, None)
        else:
            text = _frame(day, watcher, tab)
        await tab.send_text(text)
        if (sent := sent + 1) % _SENDS_AT_A_TIME == 0:
            await asyncio.sleep(_BREATHER_SECONDS)


async def _load_state(day: date, dealt: dict[Rules, DailyDeal]) -> _State:
    overviews = [await load_overview(day, rules, deal) for rules, deal in dealt.items()]
    return calendar.day_of(clock.now_ms()), overviews


async def _load_places(state: _State, tab: Tab) -> list[Place]:
    return [await load_place(overview, tab.visitor.player_id) for overview in state[1]]


def _frame(day: date, watcher: _Watcher, tab: Tab | None) -> str:
    return protocol.frame("standings", None, _view(day, watcher, tab))


def _view(day: date, watcher: _Watcher, tab: Tab | None) -> dict[str, Any]:
    today, overviews = watcher.shown
    viewer = tab.visitor.player_id if tab else ""
    return {
        "date": day,
        "today": today,
        "now_ms": clock.now_ms(),
        "next_day_ms": calendar.start_ms(today + calendar.ONE_DAY),
        "ranked_until_ms": calendar.ranked_until_ms(day),
        "deals": {
            overview.rules.value: standing_view(overview, place, viewer)
            for overview, place in zip(overviews, watcher.places, strict=True)
        },
    }
