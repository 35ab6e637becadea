import asyncio
import json
import secrets
from datetime import timedelta

import pytest
from msgspec.structs import replace

from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.rules import Rules
from game.model import limits
from game.model.days import DAY_MS
from game.play import dealing
from game.play.past_games import find_past_game
from game.play.sync.batch import sync
from game.play.sync.entries import Entry
from game.store import keys
from tests.known import known_game
from tests.support.in_process import deal, move, new_caller, stored_player

WIN = History.dealt(numbered_deck(2), Rules.CLASSIC).after_all(known_game()["moves"]).line


def offline(steps, **fields):
    """Deal 2, dealt by the browser unless `game` is given."""
    game = "o-" + secrets.token_hex(8)
    return Entry(**{"game": game, "rules": Rules.CLASSIC, "deal": "2", "steps": steps, **fields})


def onward(game, steps, **fields):
    return offline(
        steps, game=game.id, version=game.version, line=game.line, moves=game.moves, **fields
    )


def in_a_row(*lines):
    entries = []
    for steps in lines:
        entries.append(offline(steps, replaces=entries[-1].game if entries else None))
    return entries


async def outcomes(caller, *entries):
    return [each.outcome for each in await sync(caller, "phone", entries)]


async def tally(caller):
    stats = (await stored_player(caller)).record.stats["classic"]
    return stats.played, stats.won, stats.streak, stats.best_streak


async def expire(caller, game_id):
    assert await caller.services.redis.call("DEL", keys.game(caller.player_id, game_id))


async def test_games_count_in_the_order_played(caller):
    entries = in_a_row(WIN, WIN, "dd", "", WIN + "uu(0)" + WIN)

    assert set(await outcomes(caller, *entries)) == {"stored"}

    assert await tally(caller) == (4, 3, 1, 2)
    player = await stored_player(caller)
    assert player.current_game == entries[-1].game
    stats = player.record.stats["classic"]
    assert (stats.best_score, stats.best_time_ms) == (known_game()["score"], None)


async def test_two_tabs_syncing_at_once_count_each_game_once(services, caller):
    entries = in_a_row(WIN, "d", WIN, WIN)

    results = await asyncio.gather(
        *(outcomes(new_caller(services, caller.player_id), *entries) for _ in range(3))
    )

    assert results == [["stored"] * 4] * 3
    assert await tally(caller) == (4, 3, 2, 2)


async def test_a_batch_sent_again_after_its_games_expired_counts_nothing(caller):
    first, second, third = in_a_row(WIN, WIN[:9], "")
    await outcomes(caller, first, second, third)
    await expire(caller, first.game)
    await expire(caller, second.game)

    assert await outcomes(caller, first, second, third) == ["stored"] * 3
    assert await tally(caller) == (2, 1, 0, 1)

    await outcomes(caller, first, offline(WIN, game=second.game))
    assert await tally(caller) == (2, 2, 0, 1)
    assert (await stored_player(caller)).current_game == third.game


@pytest.mark.parametrize("moves_online", [0, 5])
@pytest.mark.parametrize("has_receipt", [False, True])
async def test_a_game_won_on_two_devices_counts_once_after_it_expired(
    services, caller, moves_online, has_receipt
):
    moves = known_game()["moves"]
    game = await move(caller, await deal(caller), *moves[:moves_online])
    if has_receipt:
        await outcomes(caller, onward(game, WIN[moves_online]))
    laptop = new_caller(services, caller.player_id)
    shown = await dealing.open_by_id(laptop, game.id)
    await move(laptop, shown, *moves[shown.moves :])
    await move(laptop, await deal(laptop, 3), "draw")
    await expire(caller, game.id)

    assert await outcomes(caller, onward(game, WIN[moves_online:])) == ["stored"]

    assert await tally(caller) == (2, 1, 1, 1)


@pytest.mark.parametrize(("claimed_day", "day"), [(2, 2), (0, 1), (9, 4), (None, 4)])
async def test_offline_play_keeps_its_time_between_the_last_contact_and_now(
    caller, clock, claimed_day, day
):
    start_ms = clock()
    await deal(caller)
    clock.advance(timedelta(days=1))
    await outcomes(caller)
    clock.advance(timedelta(days=3))
    played_ms = None if claimed_day is None else start_ms + claimed_day * DAY_MS

    for entry in in_a_row(WIN, WIN):
        await outcomes(caller, replace(entry, played_ms=played_ms))

        assert (
            await find_past_game(caller, entry.game, "best")
        ).ended_ms == start_ms + day * DAY_MS


async def test_only_the_latest_devices_keep_receipts(caller, clock):
    for number in range(limits.DEVICES_WITH_RECEIPTS + 3):
        clock.advance(timedelta(seconds=1))
        await sync(caller, f"device-{number}", [offline("d")])
        await sync(caller, "phone", [])

    kept = await caller.services.redis.call("HKEYS", keys.of_player(caller.player_id, "synced"))
    assert len(kept) == limits.DEVICES_WITH_RECEIPTS
    assert {b"phone", b"device-4"} <= set(kept)


async def test_steps_that_arrived_live_are_not_made_twice(caller):
    start = await deal(caller)
    await move(caller, start, "AC", "draw")

    (result,) = await sync(caller, "phone", [onward(start, "2ddur")])

    assert (result.outcome, result.game.line, result.game.version) == ("stored", "2dd", 5)
    assert await tally(caller) == (1, 0, 0, 0)


async def test_a_game_that_expired_while_offline_is_not_played_twice(caller):
    begun = await move(caller, await deal(caller), *known_game()["moves"][:3])
    await deal(caller)
    await expire(caller, begun.id)

    assert await outcomes(caller, onward(begun, WIN[3:])) == ["stored"]
    assert await tally(caller) == (1, 1, 0, 0)


@pytest.mark.parametrize(
    "fields",
    [
        {"steps": "0000"},
        {"steps": "u"},
        {"steps": "d(2)"},
        {"steps": "d" * 17},
        {"steps": "x"},
        {"steps": "(1"},
        {"steps": "", "line": "d000", "moves": 1},
        {"steps": "", "moves": -1},
        {"steps": "d", "deal": "0"},
        {"steps": "d", "game": "a}b"},
    ],
)
async def test_an_illegal_line_is_refused_without_blocking_the_rest(caller, fields):
    assert await outcomes(caller, offline(**fields), offline(WIN)) == ["refused", "stored"]
    assert await tally(caller) == (1, 1, 1, 1)


async def test_moves_of_another_deal_are_refused(caller):
    assert await outcomes(caller, onward(await deal(caller, 3), "d")) == ["refused"]


async def test_a_line_that_the_other_device_also_played_is_overtaken(caller):
    start = await deal(caller)
    await move(caller, start, "AC", "draw", "draw")

    (result,) = await sync(caller, "phone", [onward(start, "2d")])

    assert (result.outcome, result.game.line, result.copy) == ("overtaken", "2dd", None)


@pytest.mark.parametrize(
    ("steps", "game_line", "copy_line", "won"), [("2d", "dd", "2d", 0), (WIN, WIN, "dd", 1)]
)
async def test_of_two_lines_both_are_kept_and_a_win_counts(
    caller, steps, game_line, copy_line, won
):
    start = await deal(caller)
    await move(caller, start, "draw", "draw")

    for _ in range(2):
        (result,) = await sync(caller, "phone", [onward(start, steps)])
        assert (result.outcome, result.game.line) == ("forked", game_line)

    copy = await dealing.open_by_id(caller, result.copy)
    assert (copy.kind.name, copy.line) == ("practice", copy_line)
    assert await tally(caller) == (1, won, won, won)


@pytest.mark.parametrize("knew_of_it", [False, True])
async def test_a_game_moved_on_elsewhere_is_set_aside_and_costs_no_streak(caller, knew_of_it):
    await outcomes(caller, offline(WIN))
    elsewhere = await move(caller, await deal(caller), "draw")
    seen = {"replaces": elsewhere.id, "replaces_version": 0} if knew_of_it else {}

    (result,) = await sync(caller, "phone", [offline(WIN, **seen)])

    assert result.set_aside == elsewhere.id
    assert await tally(caller) == (3, 2, 2, 2)


@pytest.mark.parametrize(
    ("steps", "timed", "sets_a_time"), [("", False, False), ("", True, True), ("du", True, True)]
)
async def test_only_a_game_timed_throughout_sets_a_best_time(caller, steps, timed, sets_a_time):
    first, *rest = known_game()["moves"]
    begun = await move(caller, await deal(caller), first)

    (result,) = await sync(caller, "phone", [onward(begun, steps, timed=timed)])
    await move(caller, result.game, *rest)

    best_time_ms = (await stored_player(caller)).record.stats["classic"].best_time_ms
    assert (best_time_ms is not None) == sets_a_time


async def test_a_win_that_claims_to_be_timed_sets_no_time(caller):
    await outcomes(caller, offline(WIN, timed=True))

    assert (await stored_player(caller)).record.stats["classic"].best_time_ms is None


async def test_two_hundred_games_meet_no_limit_and_a_limit_loses_none(services):
    services.rate_limits = True
    caller, entries = new_caller(services), in_a_row(*[WIN] * 200)
    for first in range(0, 200, 25):
        assert set(await outcomes(caller, *entries[first : first + 25])) == {"stored"}
    assert await tally(caller) == (200, 200, 200, 200)

    await caller.limiter.spend(limits.GAMES[:1], 799)

    assert await outcomes(caller, *in_a_row(WIN, WIN, WIN)) == ["stored", "later", "later"]


def test_a_sync_reaches_other_tabs_and_carries_the_record(tab, open_socket):
    assert tab.do("sync", device="phone", games=[])["record"]["owner"]
    game, other = tab.do("new", rules="classic", deal="2")["game"], open_socket(tab.player)
    other.do("open")
    entry = {"game": game, "rules": "classic", "deal": "2", "steps": WIN}

    reply = tab.do("sync", device="phone", games=[entry])

    assert (reply["results"][0]["board"]["timed"], reply["record"]["classic"]["won"]) == (False, 1)
    assert other.push("board")["board"]["status"] == "won"


def test_a_sealed_game_cannot_be_synced(tab):
    hole = tab.do("tee", round=tab.do("round", rules="classic", holes=1)["round"])
    entry = {"game": hole["game"], "rules": "classic", "deal": "2", "steps": "d"}

    reply = tab.do("sync", device="phone", games=[entry])

    assert reply["results"][0]["outcome"] == "refused"
    assert "pile" not in json.dumps(reply)
