"""Which games the history keeps, and how."""

from dataclasses import replace
from datetime import timedelta

from game.engine.history import History
from game.features.history import model, packing, recording, store
from game.play import past_games, practice
from game.players import erasing
from game.store import keys
from tests.features.history.games import entries_of, finish, only_draws, play_out
from tests.support.in_process import deal, move, new_caller, step, stored_player


def key_of(caller, part=store.ENTRIES_PART):
    return keys.of_player(caller.player_id, part)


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
    (entry,) = await entries_of(caller)
    assert (entry.game, entry.finished, entry.unaided_line) == (started.id, False, None)


async def test_a_better_finish_takes_over_but_the_unaided_one_is_kept(caller):
    bad = await finish(caller, 1, only_draws)
    good = await play_out(caller, await step(caller, bad, History.restarted))
    (entry,) = await entries_of(caller)
    assert (entry.line, entry.unaided_line) == (good.line, bad.line)
    assert await caller.services.redis.call("LLEN", key_of(caller)) == 1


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
    assert await caller.services.redis.call("LLEN", key_of(caller)) == 6


async def test_a_practice_copy_is_listed_and_never_counts_towards_the_handicap(caller):
    game = await finish(caller)
    await play_out(caller, await practice.open_copy(caller, "copy", game.id, 0))
    entry = (await entries_of(caller))[0]
    assert (entry.kind, entry.unaided_line) == ("practice", None)


async def test_only_the_last_thousand_stay_and_they_last_as_long_as_the_player(caller):
    redis, entry = caller.services.redis, model.entry_for(await finish(caller), 0)
    older = (packing.pack(replace(entry, game=f"g{n}")) for n in range(999))
    await redis.call("RPUSH", key_of(caller), *older)
    newest = await finish(caller, 2)
    entries = await entries_of(caller)
    assert (len(entries), entries[0].game, entries[-1].game) == (1000, newest.id, "g997")
    assert await redis.call("TTL", key_of(caller)) > timedelta(days=399).total_seconds()
    await erasing.erase(caller)
    assert await redis.call("KEYS", keys.of_player(caller.player_id, "*")) == []


async def test_an_entry_of_a_later_format_is_skipped_and_left_in_place(caller):
    redis = caller.services.redis
    await finish(caller, 1)
    await redis.call("LPUSH", key_of(caller), b"\x02from a later version")
    await finish(caller, 2)
    assert len(await entries_of(caller)) == 2
    assert await redis.call("LLEN", key_of(caller)) == 3


async def test_games_from_before_the_history_are_imported_once(services, clock):
    with_history, services.all_listeners = services.all_listeners, []
    caller = new_caller(services)
    stuck = await finish(caller, 1)
    clock.advance(timedelta(minutes=1))
    given_up = await move(caller, await deal(caller, 2), "AC")
    await deal(caller, 3)
    services.all_listeners = with_history

    latest = await finish(caller, 4)
    await recording.import_stored_games(caller)
    assert [entry.game for entry in await entries_of(caller)] == [latest.id, given_up.id, stuck.id]
    assert await services.redis.call("LLEN", key_of(caller)) == 3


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
