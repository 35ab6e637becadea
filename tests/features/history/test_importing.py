"""A download's history is put back as the player's own word."""

import json
from datetime import timedelta

import msgspec
import pytest

from game.engine.deals import numbered_deck
from game.engine.rules import Rules
from game.features.history import handicap, replays
from game.features.history.listener import HistoryListener
from game.features.history.migration import open_history
from game.model.errors import BadMessageError, NotAllowedError
from game.play.past_games import find_past_game
from game.players.importing import import_download
from tests.features.history.games import entries_of, finish, play_out
from tests.support.capture_format import FOLDER
from tests.support.in_process import deal, new_caller


def released_download(number):
    return json.loads((FOLDER / f"{number}.json").read_text(encoding="utf-8"))["shown"]["export"]


async def history_of(caller):
    return json.loads(msgspec.json.encode((await HistoryListener().export(caller))["history"]))


async def put_back(caller, history):
    download = {"format": 1, "record": {"since_ms": 0}, "history": history}
    await import_download(caller, json.dumps(download).encode())


@pytest.fixture
async def written(services, clock):
    """Another player's history of two games."""
    other = new_caller(services)
    for number in (1, 2):
        await finish(other, number)
        clock.advance(timedelta(seconds=1))
    return await history_of(other)


async def test_a_download_of_release_1_1_comes_back_whole_and_only_once(caller):
    download = released_download(2)
    for _ in range(2):
        await import_download(caller, json.dumps(download).encode())
    for restored, game in zip(await history_of(caller), download["history"], strict=True):
        assert restored.items() >= (game | {"imported": True, "sealed": restored["sealed"]}).items()


async def test_the_ended_games_of_release_1_0_become_the_history(caller):
    download = released_download(1)
    await import_download(caller, json.dumps(download).encode())
    entries, boards = await entries_of(caller), {each["game"]: each for each in download["games"]}
    assert sorted(each.kind for each in entries) == ["daily", "hole", "hole", "ordinary"]
    for each in entries:
        assert each.number == boards[each.game]["deal"]
        assert list(each.replayed().pile) == boards[each.game]["pile"]
        assert each.score == boards[each.game]["score"]


async def test_a_newer_download_adds_only_what_is_new_and_never_touches_the_handicap(
    caller, written
):
    await put_back(caller, written[1:])
    await put_back(caller, written)
    assert await history_of(caller) == [
        game | {"imported": True, "uncounted": "imported"} for game in written
    ]
    game = await finish(caller, 1)
    counted = await handicap.load_counted(await open_history(caller))
    assert [each.game for each in counted] == [game.id]


async def test_a_file_cannot_replace_or_forestall_a_game_that_this_site_saw(caller, written):
    played, waiting = await finish(caller, 3), await deal(caller, 4)
    await put_back(caller, [written[0] | {"game": each.id} for each in (played, waiting)])
    await play_out(caller, waiting)
    kept = {(each.number, each.imported) for each in await entries_of(caller)}
    assert kept == {("3", False), ("4", False)}


async def test_an_imported_game_is_never_shared_and_a_made_up_stock_is_never_played(
    caller, written
):
    numbered, unnumbered = written[0], written[1] | {"deal": None}
    await put_back(caller, [numbered, unnumbered])
    with pytest.raises(NotAllowedError, match="replay_imported"):
        await replays.share(caller, numbered["game"])
    assert (await find_past_game(caller, numbered["game"], "best")).history.deck == numbered_deck(2)
    assert await find_past_game(caller, unnumbered["game"], "best") is None


async def test_a_date_in_the_future_does_not_stay_on_top(caller, clock, written):
    await put_back(caller, [written[0] | {"ended_ms": 10**14}])
    clock.advance(timedelta(seconds=1))
    game = await finish(caller, rules=Rules.STRICT)
    assert (await entries_of(caller))[0].game == game.id


@pytest.mark.parametrize(
    "damage",
    [{"line": "000000"}, {"line": "7"}, {"cards": "AS " * 52}, {"deal": "0"}, {"game": "a/b"}],
)
async def test_one_damaged_game_refuses_the_file_and_changes_nothing(caller, written, damage):
    with pytest.raises(BadMessageError, match="download_"):
        await put_back(caller, [written[0], written[1] | damage])
    assert await entries_of(caller) == []
