"""Which games the history keeps, and how."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from game.engine.history import History
from game.engine.position import DRAW
from game.engine.rules import Rules
from game.features.history import migration, recording, store, view
from game.features.history.listener import HistoryListener
from game.model import kinds
from game.model.errors import NotAllowedError
from game.play import past_games, practice
from game.players import erasing
from game.store import keys
from tests.features.history.games import add, entries_of, entry, finish, only_draws, play_out
from tests.support.in_process import days_kept, deal, move, new_caller, step, stored_player


def key_of(caller, part=store.ENTRIES_PART):
    return keys.of_player(caller.player_id, part)


async def games_of(caller):
    return [each.game for each in await entries_of(caller)]


async def test_finished_games_are_listed_newest_first(caller, clock):
    first, second = await finish(caller, 1), await finish(caller, 2)
    newest, oldest = await entries_of(caller)
    assert (newest.game, oldest.game) == (second.id, first.id)
    assert (oldest.number, oldest.cards_left, oldest.ended_ms) == ("1", 18, clock())
    assert oldest.replayed() == first.history
    assert oldest.unaided_line == first.line


async def test_a_game_given_up_is_kept_as_unfinished_and_an_untouched_deal_is_not(caller):
    await deal(caller, 1)
    started = await move(caller, await deal(caller, 2), "AC")
    await deal(caller, 3)
    (kept,) = await entries_of(caller)
    assert (kept.game, kept.finished, kept.unaided_line) == (started.id, False, None)


async def test_a_better_finish_takes_over_but_the_unaided_one_is_kept(caller):
    bad = await finish(caller, 1, only_draws)
    good = await play_out(caller, await step(caller, bad, History.restarted))
    (kept,) = await entries_of(caller)
    assert (kept.line, kept.unaided_line) == (good.line, bad.line)
    assert await caller.services.redis.call("ZCARD", key_of(caller, store.INDEX_PART)) == 1


async def test_a_worse_finish_or_giving_up_after_an_undo_changes_nothing(caller):
    good = await finish(caller, 1)
    before = await entries_of(caller)
    bad = await play_out(caller, await step(caller, good, History.restarted), only_draws)
    await step(caller, bad, History.undone)
    await deal(caller, 2)
    assert await entries_of(caller) == before


async def test_a_game_finished_after_many_others_still_has_one_entry(caller, clock):
    old = await move(caller, await deal(caller, 2), "AC")
    for number in range(3, 8):
        clock.advance(timedelta(minutes=5))
        await finish(caller, number)
    await play_out(caller, old)
    assert (await entries_of(caller))[0].game == old.id
    assert await caller.services.redis.call("ZCARD", key_of(caller, store.INDEX_PART)) == 6


async def test_a_practice_copy_is_listed_and_never_counts_towards_the_handicap(caller):
    game = await finish(caller)
    await play_out(caller, await practice.open_copy(caller, "copy", game.id, 0))
    copy = (await entries_of(caller))[0]
    assert (copy.kind, copy.unaided_line) == ("practice", None)


async def test_an_entry_says_at_which_move_help_began(caller, clock):
    game = await move(caller, await deal(caller, 2), "AC", DRAW)
    await play_out(caller, await step(caller, game, History.undone))
    await finish(caller, 3)
    shown = [view.game_view(each, clock()) for each in await entries_of(caller)]
    assert [(each["moves_before_help"], each["unaided"]) for each in shown] == [
        (None, True),
        (2, False),
    ]


async def test_the_first_attempt_at_a_deal_is_the_one_that_was_played_first(caller):
    await add(caller, entry(5, deal="7"), entry(6, deal="8"))
    await add(caller, entry(7, deal="7", rules=Rules.STRICT))
    await add(caller, entry(5, deal="7", cards_left=0), entry(1, deal="8"))
    repeats = {each.game: each.repeat for each in await entries_of(caller)}
    assert repeats == {"g1": False, "g5": False, "g6": True, "g7": True}


async def test_games_that_arrive_in_any_order_are_listed_as_they_were_played(caller):
    chance = random.Random(1)
    games = [entry(n, rules=chance.choice(list(Rules)), cards_left=n % 2) for n in range(250)]
    await add(caller, *chance.sample(games, len(games)))
    assert await games_of(caller) == [each.game for each in reversed(games)]


async def test_games_with_the_same_time_keep_their_order_of_arrival(caller):
    await add(caller, entry(9))
    await add(caller, *(entry(1, game=name) for name in "cab"))
    assert await games_of(caller) == ["g9", "b", "a", "c"]


async def test_a_page_can_end_among_games_that_have_the_same_position(caller):
    await add(caller, *(entry(n % 2, game=f"g{n}") for n in range(8)))
    history, pages = await migration.open_history(caller), [None]
    while page := await history.places(store.GROUPS, 1, pages[-1]):
        pages += page
    assert [place.game for place in pages[1:]] == [f"g{n}" for n in (7, 5, 3, 1, 6, 4, 2, 0)]


@pytest.mark.parametrize("year", [1970, 2033])
async def test_a_game_dated_by_a_wrong_clock_keeps_its_turn_and_shows_no_date(caller, clock, year):
    async def play(name, moment, ago_ms=0):
        clock.set(moment)
        await add(caller, entry(0, game=name, ended_ms=clock() - ago_ms))

    noon, hour = datetime(2031, 1, 1, 12, tzinfo=UTC), timedelta(hours=1)
    await play("before", noon)
    await play("wrong", noon.replace(year=year))
    await play("after", noon + hour)
    await play("last", noon + 3 * hour)
    await play("offline", noon + 4 * hour, ago_ms=2 * 3_600_000)
    shown = [view.game_view(each, clock()) for each in await entries_of(caller)]
    assert [each["game"] for each in shown] == ["last", "offline", "after", "wrong", "before"]
    assert [each["game"] for each in shown if not each["dated"]] == ["wrong"]
    assert shown[0]["ended_ms"] == clock() - 3_600_000
    assert max(each["ended_ms"] for each in shown) <= clock()


async def test_a_kind_that_the_history_does_not_know_is_listed_and_keeps_its_seal(
    caller, clock, monkeypatch
):
    class Secret(kinds.Ordinary, tag="secret"):
        until_ms: int

        def seal(self, now_ms):
            return NotAllowedError("hand_in_first") if now_ms < self.until_ms else None

    monkeypatch.setitem(kinds.REGISTRY, "secret", None)
    game = await finish(caller)
    game.id, game.deal, game.kind = "toy", None, kinds.register(Secret)(until_ms=clock() + 1)
    await caller.transact(lambda tx: recording.record(tx, game))
    kept = (await entries_of(caller))[0]
    assert (kept.kind, kept.replayed()) == ("secret", game.history)
    assert (kept.is_sealed(clock()), kept.is_sealed(clock() + 1)) == (True, False)


async def test_a_full_history_gives_up_its_oldest_game(caller, monkeypatch):
    monkeypatch.setattr(store, "MOST_GAMES", 3)
    for each in (entry(1, cards_left=0), entry(0, rules=Rules.STRICT), entry(2), entry(3)):
        await add(caller, each)
    await add(caller, entry(3, cards_left=0))
    assert await games_of(caller) == ["g3", "g2", "g1"]
    for part in (store.ENTRIES_PART, store.DEALS_PART):
        assert await caller.services.redis.call("HLEN", key_of(caller, part)) == 3


async def test_the_history_lasts_as_long_as_the_player(caller):
    await finish(caller)
    for part in HistoryListener.player_parts:
        assert await days_kept(caller.services, key_of(caller, part)) == 400
    await erasing.erase(caller)
    assert await caller.services.redis.call("KEYS", keys.of_player(caller.player_id, "*")) == []


async def test_damage_hides_no_other_game_stops_no_play_and_is_left_in_place(caller):
    redis, damaged = caller.services.redis, await finish(caller, 1, only_draws)
    await redis.call("HSET", key_of(caller), damaged.id, "junk")
    await redis.call("SET", key_of(caller, store.TIMELINE_PART), "junk")
    caller = new_caller(caller.services, caller.player_id)
    await play_out(caller, await step(caller, damaged, History.restarted))
    again = await finish(caller, 1)
    assert await games_of(caller) == [again.id]
    assert await redis.call("HGET", key_of(caller), damaged.id) == b"junk"
    assert await redis.call("GET", key_of(caller, store.TIMELINE_PART)) == b"junk"


async def test_an_entry_of_a_later_format_is_skipped(caller):
    await add(caller, entry(0), entry(1))
    await caller.services.redis.call("HSET", key_of(caller), "g1", b"\x81\xa6format\x09")
    assert await games_of(caller) == ["g0"]


async def test_an_expired_game_can_be_read_and_is_not_stored_again(caller):
    game = await finish(caller)
    redis, key = caller.services.redis, keys.game(caller.player_id, game.id)
    await redis.call("DEL", key)
    record = (await stored_player(caller)).record
    caller = new_caller(caller.services, caller.player_id)
    found, is_past = await caller.transact(lambda tx: past_games.find_to_read(caller, tx, game.id))
    assert (found.id, found.history, is_past) == (game.id, game.history, True)
    assert not await redis.call("EXISTS", key)
    assert (await stored_player(caller)).record == record


async def test_reading_a_kept_finish_leaves_the_undone_game_where_it_is(caller):
    game = await finish(caller)
    undone = await step(caller, game, History.restarted)
    found, _ = await caller.transact(
        lambda tx: past_games.find_to_read(caller, tx, game.id, "best")
    )
    assert found.history == game.history
    assert (await caller.transact(lambda tx: tx.game(game.id))).history == undone.history
