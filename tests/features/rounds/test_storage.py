"""What a round stores: its lifetime, its migration, and races with an erase or a crowd."""

import asyncio
import json
from datetime import timedelta

import pytest

from game.engine.rules import Rules
from game.features.rounds import ending, holes, joining, listing, model, store
from game.features.rounds.store import round_key
from game.features.rounds.topic import RoundTopic
from game.model.days import DAY_MS, HOUR_MS
from game.model.errors import ErasedError, UnavailableError
from game.players import erasing
from game.players.ids import new_player_id
from game.store import expiry
from golfsite.logs import ShortenSecrets
from tests.features.rounds.playing import hand_in, refusal, result, seen_by
from tests.support.in_process import Versioned, days_kept, move, new_caller


async def everything_stored(services, code):
    card = await services.redis.call("GET", round_key(code, "scorecard"))
    return repr([card, await services.redis.call("HGETALL", round_key(code, "live"))])


@pytest.fixture
def run_for(services, clock, code):
    """Lets the site run for some days, and then sweeps the round's keys."""

    async def run(days):
        earlier = services.uptime.monotonic
        services.uptime.monotonic = lambda: earlier() + days * DAY_MS
        clock.advance(timedelta(days=days))
        index, _ = expiry.locate(round_key(code, "scorecard"))
        await expiry.remove_due(services.redis, index, await services.uptime.now_ms())

    return run


async def test_a_round_lasts_thirty_days_from_its_last_move(services, caller, code, run_for):
    game = await holes.tee(caller, code)
    await run_for(29)
    game = await move(caller, game, "draw")
    await run_for(29)

    assert abs((await seen_by(caller, code)).expires_ms - services.now_ms() - DAY_MS) <= HOUR_MS
    for part, days in {"scorecard": 1, "live": 1, "marker": 371}.items():
        assert await days_kept(services, round_key(code, part)) == days
        assert await services.redis.call("PTTL", round_key(code, part)) == -1

    await run_for(2)

    assert await refusal(joining.join(caller, code)) == "round_expired"
    assert await refusal(holes.hand_in(caller, Versioned(game.id, game.version))) == "hole_expired"
    assert await listing.own_strokes(caller) == []


async def test_a_clock_that_was_ahead_loses_no_round_and_no_erase(caller, code, guest, clock):
    bo = await guest()
    clock.advance(timedelta(days=31))
    assert len(await listing.rounds_of(bo)) == len(await listing.own_strokes(bo)) == 1
    await hand_in(bo, code)
    clock.advance(timedelta(days=-31))

    (listed,) = await listing.rounds_of(bo)
    assert abs(listed.expires_ms - clock() - 30 * DAY_MS) <= HOUR_MS
    await erasing.erase(bo)
    assert bo.player_id not in await everything_stored(caller.services, code)


async def test_a_rematch_that_expired_first_gives_way_to_another(services, caller, code):
    first = await joining.rematch(caller, code)
    await services.redis.call("DEL", round_key(first, "scorecard"))

    second = await joining.rematch(caller, code)

    assert first != second == (await seen_by(caller, code)).rematch


@pytest.mark.parametrize("write", ["seat", "strokes", "invitation"])
async def test_an_erase_just_before_a_write_leaves_nothing(caller, code, guest, monkeypatch, write):
    services = caller.services
    bo = new_caller(services) if write == "seat" else await guest()
    name = "create" if write == "invitation" else "change"
    real = getattr(store, name)

    async def after_an_erase(*arguments, **options):
        monkeypatch.setattr(store, name, real)
        await erasing.erase(new_caller(services, bo.player_id))
        await real(*arguments, **options)

    monkeypatch.setattr(store, name, after_an_erase)
    if write == "seat":
        with pytest.raises(ErasedError):
            await joining.join(bo, code)
    elif write == "strokes":
        await hand_in(bo, code)
    else:
        code = await joining.rematch(caller, code)

    assert bo.player_id not in await everything_stored(services, code)
    assert [key async for page in services.redis.scan(f"*{bo.player_id}*") for key in page] == []


async def test_strokes_that_missed_the_scorecard_arrive_with_the_next(caller, monkeypatch):
    async def away(*_, **__):
        raise UnavailableError("redis_unavailable")

    code = await joining.start(caller, "c", Rules.CLASSIC, 3)
    with monkeypatch.context() as patch:
        patch.setattr(store, "change", away)
        await hand_in(caller, code, cards=1)

    await hand_in(caller, code)

    assert (await seen_by(caller, code)).players[0].strokes == [34, 35]


async def test_moves_never_write_the_scorecard_and_no_hand_in_is_lost(caller, code, guest):
    crowd = [caller, *await asyncio.gather(*(guest() for _ in range(15)))]
    before = await caller.services.redis.call("GET", round_key(code, "scorecard"))
    for each in crowd:
        await move(each, await holes.tee(each, code), "draw")
    assert await caller.services.redis.call("GET", round_key(code, "scorecard")) == before

    await asyncio.gather(*(hand_in(each, code) for each in crowd))

    assert await result(caller, code) == (True, [(1, False)] * 16)


@pytest.mark.parametrize("command", [ending.leave, ending.close, joining.rematch])
async def test_a_repeated_command_ends_the_same_way(caller, code, guest, command):
    await guest()
    first = await command(caller, code), await store.load(caller.services, code)
    assert (await command(caller, code), await store.load(caller.services, code)) == first


@pytest.fixture
def released(services):
    """Stores a one-hole scorecard as release 1.1 did, with ANN as its starter."""

    async def write(ann, fields):
        code = model.origin_tag(new_player_id())
        terms = {"format": 2, "rules": "strict", "holes": 1, "seed": "5eed"}
        terms["expires_ms"] = services.now_ms() + 12345
        fields = {"terms": json.dumps(terms), "seat ANN": 1, "strokes ANN 1": 9, **fields}
        flat = [each for name, raw in fields.items() for each in (name.replace("ANN", ann), raw)]
        await services.redis.call("HSET", round_key(code, "card"), *flat)
        await services.redis.call("HSET", round_key(code, "tabs"), "worker.1", ann)
        return code

    return write


LEAVER = {"left ~2": 2, "strokes ~2 1": 3}
BO = {"seat bo": 2, "strokes bo 1": 3}


@pytest.mark.parametrize(
    ("fields", "final", "rows"),
    [
        ({}, False, [(1, False)]),
        ({"seat bo": 2}, False, [(1, False), (None, False)]),
        (BO, True, [(2, False), (1, False)]),
        (LEAVER, True, [(2, False), (1, False)]),
        ({**LEAVER, "late ~2": 1}, False, [(1, False), (None, True)]),
        ({**BO, "late bo": 1, "closed": 1}, True, [(1, False), (2, True)]),
        ({**BO, "seat cy": 3, "late cy": 1}, True, [(2, False), (1, False), (None, True)]),
    ],
)
async def test_a_released_scorecard_keeps_its_result(caller, released, fields, final, rows):
    assert await result(caller, await released(caller.player_id, fields)) == (final, rows)


async def test_a_released_scorecard_opens_whole_for_many_at_once(services, caller, released):
    facts = {"removed ~2": 1, "late ~2": 1, "left ~2": 2, "progress ~2": "1 20", "coach 1": -2}
    code = await released(caller.player_id, {**facts, "barred tag": 1, "rematch": "next"})

    state, *others = await asyncio.gather(
        *(RoundTopic(services, code).load(None) for _ in range(9))
    )

    card = state.scorecard(caller.player_id)
    assert all(each.card == state.card for each in others)
    assert (card.rules, card.rematch, card.coach.total) == (Rules.STRICT, "next", -2)
    assert (state.card.terms.seed, state.card.barred) == ("5eed", ["tag"])
    assert card.expires_ms == services.now_ms() + 12345
    removed = state.course(caller.player_id).players[1]
    assert (removed.name.code, removed.cards_left) == ("removed_player", 20)
    assert await days_kept(services, round_key(code, "scorecard")) == 30
    assert not await services.redis.call("EXISTS", round_key(code, "card"), round_key(code, "tabs"))


async def test_a_damaged_round_is_left_alone_and_blocks_no_other(
    services, caller, code, released, caplog
):
    old = await released(caller.player_id, {"seat bo": "two"})
    good = await joining.start(caller, "c2", Rules.CLASSIC, 1)
    await services.redis.call("SET", round_key(code, "scorecard"), "{")

    assert [await refusal(joining.join(caller, each)) for each in (old, code)] == ["unreadable"] * 2

    assert [each.round for each in await listing.rounds_of(caller)] == [good]
    assert await services.redis.call("HGET", round_key(old, "card"), "seat bo") == b"two"
    log = "\n".join(map(ShortenSecrets().format, caplog.records))
    assert "cannot be read" in log
    assert (old in log, code in log) == (False, False)
