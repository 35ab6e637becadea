"""The history and replays, through a real server."""

import html
import json
import re
import urllib.request
from datetime import timedelta

from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.rules import Rules
from game.features.history import store
from game.features.history.listener import HistoryListener
from game.store import keys
from tests.browser.pages.dailies import deal_around
from tests.features.history.games import entry, give_history, leftmost, only_draws, played_out
from tests.known import known_game
from tests.support.client import Player
from tests.support.stored import id_of, redis_of
from tests.support.waiting import wait_until


def finish(tab, deal="2", rules="classic"):
    tab.do("new", rules=rules, deal=deal)
    return tab.play_greedily()


def share(tab, **fields):
    return tab.player.post("/api/replay/", {"game": tab.board["game"], **fields})


def shared_path(tab, **fields):
    return share(tab, **fields).json()["url"].removeprefix(tab.player.site.url)


def moves_in(page):
    return json.loads(re.search(r'id="moves"[^>]*>(.*?)</script>', page)[1])


def test_a_newcomer_has_an_empty_history_and_asking_stores_nothing(site):
    player = Player(site)
    reply = player.json("/api/history/")
    assert (reply["games"], reply["grading"]) == ([], 0)
    assert reply["handicap"] == {"classic": None, "relaxed": None, "strict": None}
    assert redis_of(site).keys(keys.of_player(id_of(player), "*")) == []


def test_asking_starts_the_grading(tab):
    board = finish(tab, "1")
    first = tab.player.json("/api/history/")
    (game,) = first["games"]
    assert first["grading"] == 1
    expected = {name: board[name] for name in ("game", "kind", "rules", "deal", "score")}
    assert game.items() >= (expected | {"won": False, "cards_left": 18}).items()
    wait_until(lambda: tab.player.json("/api/history/")["grading"] == 0, timeout=240)
    assert tab.player.json("/api/history/")["handicap"]["classic"] > 0


def test_pages_and_filters(site):
    player = Player(site)
    games = [entry(n, rules=list(Rules)[n % 3], cards_left=n % 2, assisted=True) for n in range(60)]
    give_history(player, games)

    def listed(query):
        reply = player.json(f"/api/history/?{query}")
        return [int(game["game"][1:]) for game in reply["games"]], reply["more"]

    assert listed("") == (list(range(59, 9, -1)), True)
    assert listed("before=g10") == (list(range(9, -1, -1)), False)
    assert listed("rules=relaxed&result=won&before=g30") == ([28, 22, 16, 10, 4], False)
    counts = player.json("/api/history/?rules=strict&result=lost")
    assert (counts["matching"], counts["total"]) == (10, 60)
    queries = ("rules=easy", "result=stuck", "before=other")
    assert [player.get(f"/api/history/?{query}").status for query in queries] == [400, 400, 404]


def test_an_offline_game_that_ended_twice_is_listed_once(tab):
    start = History.dealt(numbered_deck(1), Rules.CLASSIC)
    bad, good = played_out(start, only_draws), played_out(start, leftmost)
    synced = {"game": "o-" + "a" * 16, "rules": "classic", "deal": "1", "version": 0, "line": ""}
    synced |= {"moves": 0, "steps": f"{bad.line}(0){good.line}"}
    for _ in range(2):
        tab.do("sync", device="phone", games=[synced])
    (game,) = tab.player.json("/api/export/")["history"]
    assert (game["game"], game["line"], game["unaided_line"]) == (
        synced["game"],
        good.line,
        bad.line,
    )
    assert game["line_before_help"] == bad.line
    assert tab.player.json("/api/history/")["total"] == 1


def test_the_history_is_in_the_download_follows_a_transfer_and_goes_with_an_erase(site, tab):
    board, phone = finish(tab), Player(site)
    (saved,) = tab.player.json("/api/export/")["history"]
    assert (saved["game"], saved["line"]) == (board["game"], board["line"])

    code = tab.player.post("/api/transfer/").json()["url"].partition("#")[2]
    assert phone.post("/api/transfer/redeem/", {"code": code}).status == 200
    assert [game["game"] for game in phone.json("/api/history/")["games"]] == [board["game"]]

    stored = keys.of_player(id_of(phone), store.ENTRIES_PART)
    assert redis_of(site).exists(stored)
    assert phone.post("/api/erase/").status == 200
    assert not redis_of(site).exists(stored)


def test_an_expired_game_opens_its_replay_and_review_and_counts_no_more(site, tab, open_socket):
    board, player = finish(tab), tab.player
    tab.do("new", rules="classic", deal="3")
    redis_of(site).delete(keys.game(id_of(player), board["game"]))
    stats, address = player.stats(), f"/history/{board['game']}/"
    assert moves_in(player.get(address).text)["line"] == board["line"]
    assert len(open_socket(player).do("review", game=board["game"])["steps"]) == board["moves"]
    assert player.post("/api/replay/", {"game": board["game"]}).status == 200
    assert player.stats() == stats
    assert Player(site).get(address).status == 404


def test_a_replay_needs_no_cookie_names_nobody_and_goes_with_an_erase(site, tab):
    board = finish(tab, rules="relaxed")
    path = shared_path(tab)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(site.url + path) as page:
        text = html.unescape(page.read().decode())
        assert page.headers["Set-Cookie"] is None
    assert f'href="/deal/2/?rules=relaxed&beat={board["score"]}"' in text
    assert re.search(f'og:description" content="Play this deal and beat {board["score"]}', text)
    assert id_of(tab.player) not in text
    assert board["game"] not in text
    assert shared_path(tab) == path
    assert tab.player.json("/api/export/")["replays"] == [path]

    tab.player.post("/api/erase/")
    assert Player(site).get(path).status == 404


def test_a_link_keeps_its_game_when_the_player_tries_again(tab):
    tab.do("new", rules="classic", deal="1")
    tab.move(*["draw"] * 16)
    first = tab.play_greedily()
    path = shared_path(tab)
    tab.act("restart")
    tab.play_greedily()
    assert shared_path(tab) != path
    assert shared_path(tab, finish="unaided") == path
    assert moves_in(tab.player.get(path).text)["line"] == first["line"]


def test_only_the_players_own_ended_game_can_be_shared(site, tab):
    tab.do("new", rules="classic", deal="2")
    assert share(tab).status == 403
    tab.play_greedily()
    assert Player(site).post("/api/replay/", {"game": tab.board["game"]}).status == 404
    assert [share(tab, game=bad).status for bad in (7, "é" * 300)] == [400, 404]
    assert share(tab, finish=["best"]).status == 400


def test_a_hole_is_shared_once_handed_in_and_played_as_practice(site, tab, open_socket):
    code = tab.do("round", rules="classic", holes=1)["round"]
    columns = tab.do("tee", round=code)["columns"]
    tab.play_greedily()
    assert share(tab).status == 403
    tab.act("hand_in")
    path, friend = shared_path(tab), open_socket(site)
    assert code not in friend.player.get(path).text

    def practise():
        return friend.player.post(f"/api{path}practice/").json()["url"].split("/")[2]

    copy = practise()
    board = friend.do("open", game=copy)
    assert (board["kind"], board["columns"], practise()) == ("practice", columns, copy)

    friend.play_greedily()
    second = practise()
    assert friend.do("open", game=second)["moves"] == 0
    redis_of(site).delete(keys.game(id_of(friend.player), copy))
    assert practise() == second != copy


def test_a_hole_is_not_shared_while_a_rival_has_it_to_play(site, tab, open_socket):
    code, rival = tab.do("round", rules="classic", holes=3)["round"], open_socket(site)
    rival.do("join", round=code)
    tab.do("tee", round=code)
    tab.act("hand_in")
    for refusal in (share(tab), share(tab, finish="best")):
        assert refusal.status == 403
        assert "Others in the round have yet to play this hole" in refusal.text
    rival.do("tee", round=code)
    rival.act("hand_in")
    assert share(tab).status == 200

    tab.do("tee", round=code)
    tab.act("hand_in")
    assert share(tab).status == 403
    tab.do("close_round", round=code)
    assert share(tab).status == 200


def test_a_shared_hole_is_hidden_while_a_late_joiner_has_it_to_play(site, tab, open_socket):
    code, late = tab.do("round", rules="classic", holes=1)["round"], open_socket(site)
    tab.do("tee", round=code)
    tab.act("hand_in")
    path = shared_path(tab)
    late.do("join", round=code)
    for refusal in (late.player.get(path), late.player.post(f"/api{path}practice/")):
        assert (refusal.status, "has yet to play this hole" in refusal.text) == (403, True)
    assert (Player(site).get(path).status, tab.player.get(path).status) == (403, 200)
    redis_of(site).delete(keys.game(id_of(tab.player), tab.board["game"]))
    assert share(tab).status == 403

    late.do("tee", round=code)
    late.act("hand_in")
    assert late.player.get(path).status == 200


def test_a_daily_stays_sealed_even_if_its_game_is_lost(clocked, open_socket):
    tab = open_socket(clocked)
    deal_around(clocked, clocked.noon.date())
    tab.do("daily", rules="relaxed")
    tab.move(*known_game()["moves"])
    board, player = tab.board, tab.player
    assert share(tab).status == 403
    undrawn = moves_in(player.get(f"/history/{board['game']}/").text)["cards"].split()
    undrawn = undrawn[52 - board["stock"] :]
    assert undrawn == sorted(undrawn)

    redis_of(clocked).delete(keys.game(id_of(player), board["game"]))
    assert share(tab).status == 403
    assert open_socket(player).ask("review", game=board["game"])["code"] == "not_found"
    clocked.set_time(clocked.noon + timedelta(days=2))
    path = shared_path(tab)
    assert f'href="/daily/{clocked.today}/relaxed/?beat=' in player.get(path).text
    clocked.set_time(clocked.noon)
    assert player.get(path).status == 403


def test_a_player_whose_data_is_damaged_can_still_erase(site, tab):
    finish(tab)
    path, redis, player_id = shared_path(tab), redis_of(site), id_of(tab.player)
    for part in ("player", *HistoryListener.player_parts):
        redis.set(keys.of_player(player_id, part), "\x00", keepttl=True)
    assert tab.player.get("/stats/").status == 200
    assert tab.player.post("/api/erase/").status == 200
    assert redis.keys(keys.of_player(player_id, "*")) == []
    assert Player(site).get(path).status == 404


def test_shared_replays_are_listed_newest_first_and_withdrawn_one_by_one(site, tab):
    player, paths = tab.player, []
    for deal in ("1", "2"):
        board = finish(tab, deal)
        paths.append(shared_path(tab))
    assert share(tab).json()["days"] == 400
    newer, older = player.json("/api/replays/")["replays"]
    assert [f"/replay/{each['code']}/" for each in (older, newer)] == paths
    assert (newer["deal"], newer["score"]) == ("2", board["score"])
    ended_ms = player.json("/api/history/")["games"][0]["ended_ms"]
    assert round((newer["expires_ms"] - ended_ms) / 86_400_000) == 400

    address = f"/api/replay/{older['code']}/withdraw/"
    assert [each.post(address).status for each in (Player(site), player)] == [404, 200]
    assert [player.get(path).status for path in paths] == [404, 200]
    assert player.json("/api/replays/")["total"] == 1
