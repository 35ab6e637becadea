from datetime import timedelta

import pytest
from django.core.management import CommandError

from game.engine.history import History
from game.features.daily.store import day_key
from game.players import account, names
from game.store import keys
from tests.features.daily.moderating import moderator
from tests.known import known_game
from tests.support.client import playable
from tests.support.stored import id_of, redis_of


def standing(tab):
    return tab.player.json(f"/api/daily/{tab.board['daily']['date']}/relaxed/")


def outcome(row):
    return row["cards_left"], row["score"]


def cards_left(board):
    return sum(map(len, board["columns"]))


@pytest.fixture
def entrant(dealt, open_socket):
    """A new player in the day's Relaxed daily. With `draws`, one who wastes them and finishes."""

    def enter(draws=None):
        tab = open_socket(dealt)
        tab.do("daily", rules="relaxed")
        if draws is not None:
            tab.move(*["draw"] * draws)
            tab.play_greedily()
        return tab

    return enter


def test_rows_rank_by_cards_left_then_score_then_time(entrant):
    tabs = [entrant(draws) for draws in [*range(16, 0, -1), 1]]
    winner = entrant()
    winner.move("draw")
    winner.act("restart")
    winner.move(*known_game()["moves"])

    page = standing(tabs[0])

    order = [(row["cards_left"], -row["score"], row["time_ms"]) for row in page["open"]]
    assert order == sorted(order)
    assert outcome(page["open"][0]) == (0, page["par"])
    assert page["players"] == sum(bar["open"] for bar in page["histogram"]) == 18
    assert sum(bar["clean"] for bar in page["histogram"]) == 17
    own = page["you"]["open"]
    nearby = range(own["rank"] - 2, min(own["rank"] + 2, 18) + 1)
    assert [row["rank"] for row in page["open"]] == sorted({*range(1, 11), *nearby})
    assert [outcome(row) for row in page["open"] if row["you"]] == [
        (cards_left(tabs[0].board), tabs[0].board["score"])
    ]
    assert page["histogram"][own["bar"]]["label"] == "11+ left"
    best = standing(winner)
    assert (best["you"]["open"]["percentile"], best["you"]["clean"]) == (100, None)
    assert best["histogram"][best["you"]["open"]["bar"]]["par"]


def test_taking_back_a_play_stays_clean(entrant):
    tab = entrant()
    while not playable(tab.board):
        tab.move("draw")
    tab.move(playable(tab.board)[0])

    assert tab.act("undo")["daily"]["clean"]


@pytest.mark.parametrize("kind", ["undo", "restart", "hint"])
def test_taking_back_a_draw_or_a_hint_ends_clean_in_every_tab(entrant, open_socket, kind):
    tab = entrant()
    tab.move("draw")
    other = open_socket(tab.player)
    other.do("daily", rules="relaxed")

    tab.act(kind)

    assert not other.push("board")["board"]["daily"]["clean"]
    tab.play_greedily()
    assert (len(standing(tab)["clean"]), len(standing(tab)["open"])) == (0, 1)


def test_clean_keeps_its_result_while_open_improves(entrant):
    tab = entrant(draws=16)
    first = cards_left(tab.board), tab.board["score"]

    reviewed = tab.act("review")["board"]["daily"]
    assert (reviewed["clean"], reviewed["share"]) == (False, standing(tab)["you"]["share"])
    tab.act("restart")
    tab.move(*known_game()["moves"])
    tab.act("restart")
    tab.move(*["draw"] * 16)
    tab.play_greedily()

    page = standing(tab)
    assert [outcome(row) for row in page["clean"] + page["open"]] == [first, (0, page["par"])]
    assert [bar["open"] for bar in page["histogram"] if bar["open"]] == [1]
    assert page["you"]["state"] == "won"
    assert f"{page['par']} points to the coach’s {page['par']}" in page["you"]["share"]


def test_results_arrive_live_at_most_once_a_second(clocked, entrant, open_socket):
    early = entrant(draws=16)
    watcher = open_socket(early.player)
    began_ms = watcher.do("watch")["now_ms"]

    for _ in range(8):
        entrant(draws=0)
    pushes = [watcher.push("standings")]
    while pushes[-1]["deals"]["relaxed"]["you"]["open"]["of"] < 9:
        pushes.append(watcher.push("standings"))
    early.player.post("/api/name/", {"name": "Zoë"})
    pushes.append(watcher.push("standings", lambda push: "Zoë" in str(push)))

    assert pushes[-1]["deals"]["relaxed"]["you"]["open"]["rank"] == 9
    # A pass begins each second. A slow one may end just before the next.
    assert len(pushes) <= (pushes[-1]["now_ms"] - began_ms) // 1000 + 2


def test_a_failure_between_a_finish_and_its_posting_heals(clocked, entrant, open_socket):
    tab, redis = entrant(), redis_of(clocked)
    # The finish is stored, and the write that should follow it fails.
    blocked = day_key(clocked.today, "relaxed", "clean")
    redis.set(blocked, "in the way")
    tab.play_greedily()
    redis.delete(blocked)
    assert standing(tab)["players"] == 0

    open_socket(tab.player).do("ping")

    page = standing(tab)
    assert [outcome(row) for row in page["clean"]] == [(cards_left(tab.board), tab.board["score"])]
    assert "unposted" not in str(redis_of(clocked).get(keys.player(id_of(tab.player))))


def test_the_host_can_remove_a_name_and_a_result(clocked, entrant):
    moderate, tab = moderator(clocked, clocked.noon), entrant()
    daily = ("--rules", "relaxed")
    with pytest.raises(CommandError):
        moderate("remove-result", id_of(tab.player), *daily)
    tab.move(*["draw"] * 16)
    tab.play_greedily()
    generated = standing(tab)["open"][0]["name"]
    tab.player.post("/api/name/", {"name": "Rude"})
    _, player, *_, name = moderate("list", *daily).split()

    moderate("remove-name", player)
    assert (name, standing(tab)["open"][0]["name"]) == ("Rude", generated)

    moderate("remove-result", player, *daily)
    tab.act("restart")
    tab.play_greedily()
    assert (standing(tab)["open"], standing(tab)["players"]) == ([], 0)
    with pytest.raises(CommandError, match="has no Relaxed result"):
        moderate("remove-result", player, *daily)


async def test_a_namesake_in_the_top_ten_is_told_apart_from_one_far_below(player, clock, monday):
    clock.set(monday)
    leaders = [player.other() for _ in range(13)]
    for each in leaders:
        await each.open()
        await each.draw()
        clock.advance(timedelta(seconds=leaders.index(each) + 1))
        await each.win()
    for sam in (leaders[0], player):
        await account.rename(sam.caller, "Sam")
    await player.open()
    await player.draw()
    await player.do(History.undone)
    await player.lose()

    rows = (await player.standing(monday.date())).open

    assert (rows[0].name, rows[-1].name[:5], rows[-1].rank) == ("Sam", "Sam #", 14)


async def test_a_host_can_hide_chosen_names(player, monday, clock, monkeypatch):
    clock.set(monday)
    await account.rename(player.caller, "Ann")
    await player.play()
    monkeypatch.setattr(player.services, "public_names", "generated")

    (row,) = (await player.other().standing(monday.date())).open

    assert row.name == names.generated(player.id)
