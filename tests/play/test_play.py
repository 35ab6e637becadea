import json

import pytest

from game.engine.deals import numbered_deck
from tests.known import GAMES, known_game


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game['deal']}-{game['rules']}")
def test_known_games_are_won_over_the_socket(tab, game):
    tab.do("new", rules=game["rules"], deal=game["deal"])

    board = tab.move(*game["moves"])

    assert (board["status"], board["score"]) == ("won", game["score"])
    assert (board["stock"], board["longest_chain"]) == (game["stock"], game["longest_chain"])
    assert board["moves"] == board["version"] == len(game["moves"])


def test_a_board_has_the_documented_fields(tab):
    tab.do("new", rules="classic", deal="2")

    board = tab.move("AC")

    assert board["columns"][0] == ["QD", "5C", "2D", "4S", "6S"]
    assert {name: value for name, value in board.items() if name not in ("game", "columns")} == {
        **{"version": 1, "kind": "ordinary", "rules": "classic", "deal": "2", "status": "playing"},
        **{"waste": "AC", "stock": 16, "score": 10, "chain": 1, "longest_chain": 1, "moves": 1},
        **{"elapsed_ms": board["elapsed_ms"], "running": True, "line": "2", "pile": ["2S", "AC"]},
        **{
            "level": None,
            "timed": True,
            "won_before": False,
            "at_stake": True,
            "sealed": False,
            "daily": None,
            "hole": None,
            "practice": None,
        },
    }


def test_open_deals_once_and_then_resumes(tab, open_socket):
    first = tab.do("open", rules="relaxed")
    tab.move("draw")

    resumed = open_socket(tab.player).do("open")

    assert (resumed["game"], resumed["moves"], resumed["rules"]) == (first["game"], 1, "relaxed")


def test_undo_redo_restart_and_rewind_each_raise_the_version(tab):
    start = tab.do("new", rules="classic", deal="2")
    third = tab.move("AC", "draw", "4H")

    steps = [tab.act("undo"), tab.act("redo"), tab.act("rewind", moves=1), tab.act("restart")]

    assert [(board["version"], board["moves"]) for board in steps] == [
        (4, 2),
        (5, 3),
        (6, 1),
        (7, 0),
    ]
    assert steps[1]["score"] == third["score"]
    assert steps[3]["columns"] == start["columns"]


def test_a_board_never_names_a_card_of_the_stock(tab):
    stock = numbered_deck(2)[36:]
    tab.do("new", rules="classic", deal="2")
    tab.move("draw", "draw")

    tab.act("undo")

    assert [card for card in stock if f'"{card}"' in tab.frames[-1]] == [stock[0]]


def test_a_repeated_move_takes_effect_once(tab, open_socket):
    tab.do("new", rules="classic", deal="2")
    command = {"id": "again", **tab.turn}

    first, second = tab.do("draw", **command), open_socket(tab.player).do("draw", **command)
    tab.move("draw")
    third = tab.ask("draw", **command)

    assert first["stock"] == second["stock"] == 15
    assert (third["code"], third["board"]["stock"]) == ("stale_version", 14)


def test_a_repeated_new_gets_the_first_game_and_replaces_nothing(tab):
    first = tab.do("new", id="deal", rules="classic")
    later = tab.do("new", rules="classic")

    assert tab.do("new", id="deal", rules="classic")["game"] == first["game"]
    assert tab.do("open")["game"] == later["game"]


def test_of_two_tabs_moving_at_once_exactly_one_wins(tab, open_socket, second_machine):
    other = open_socket(tab.player.on(second_machine))
    for _ in range(10):
        other.do("open", game=tab.do("new", rules="classic", deal="2")["game"])
        sent = tab.send("play", card="AC", **tab.turn), other.send("draw", **other.turn)

        replies = tab.reply(sent[0]), other.reply(sent[1])

        assert sorted(reply.get("code", "") for reply in replies) == ["", "stale_version"]
        assert tab.do("open")["moves"] == 1


def test_other_tabs_get_each_board_on_any_machine(tab, open_socket, second_machine):
    tab.do("new", rules="classic", deal="2")
    others = [open_socket(tab.player), open_socket(tab.player.on(second_machine))]
    for other in others:
        other.do("open")

    tab.move(*known_game()["moves"][:5])

    for other in others:
        assert [other.push("board")["board"]["version"] for _ in range(5)] == [1, 2, 3, 4, 5]
    assert all(json.loads(frame)["re"] for frame in tab.frames)


def test_a_tab_learns_that_its_game_was_replaced(tab, open_socket):
    old, other = tab.do("open"), open_socket(tab.player)

    new = other.do("new", rules="relaxed")

    push = tab.push("replaced")
    assert (push["game"], push["by"]) == (old["game"], new["game"])


def test_another_players_game_is_not_found(site, tab, open_socket):
    tab.do("open")
    stranger = open_socket(site)

    for kind in ("open", "draw", "hint", "review"):
        reply = stranger.ask(kind, **tab.turn)
        assert (reply["code"], "board" in reply) == ("not_found", False)


def test_the_largest_deal_number_survives_the_round_trip(tab):
    assert tab.do("new", rules="classic", deal="9" * 20)["deal"] == "9" * 20
