from tests.known import known_game

WIN = known_game()
NOTHING = {
    **{"played": 0, "won": 0, "streak": 0, "best_streak": 0},
    **dict.fromkeys(("best_score", "best_time_ms", "fewest_moves", "longest_chain")),
}


def win(tab, game=WIN):
    tab.do("new", rules=game["rules"], deal=game["deal"])
    return tab.move(*game["moves"])


def pick(stats, *names):
    return tuple(stats[name] for name in names)


def test_an_untouched_deal_records_nothing(tab):
    tab.do("open")
    tab.act("restart")
    tab.do("new", rules="classic")

    assert tab.player.json("/api/stats/") == dict.fromkeys(
        ("classic", "relaxed", "strict"), NOTHING
    )


def test_a_win_is_counted_once_however_often_it_is_replayed(tab):
    board = win(tab)
    tab.act("undo")
    tab.act("redo")
    tab.act("restart")
    tab.move(*WIN["moves"])

    assert tab.player.json("/api/stats/") == {
        "classic": {
            **{"played": 1, "won": 1, "streak": 1, "best_streak": 1, "best_score": 595},
            **{"best_time_ms": board["elapsed_ms"], "fewest_moves": 50, "longest_chain": 7},
        },
        "relaxed": NOTHING,
        "strict": NOTHING,
    }


def test_a_stuck_game_sets_score_and_chain_but_not_time_or_moves(tab):
    tab.do("new", rules="classic", deal="1")
    tab.move("draw")
    assert tab.player.stats() == NOTHING | {"played": 1}

    board = tab.play_greedily()

    bests = {"best_score": board["score"], "longest_chain": board["longest_chain"]}
    assert (board["status"], tab.player.stats()) == ("stuck", NOTHING | {"played": 1} | bests)


def test_only_giving_up_a_started_game_ends_its_rulesets_streak(tab):
    win(tab, known_game("1", "relaxed"))
    win(tab)
    tab.act("undo")
    tab.do("new", rules="classic")
    win(tab)
    tab.do("daily", rules="classic")
    tab.move("draw")
    assert pick(tab.player.stats(), "played", "streak") == (3, 2)

    tab.do("new", rules="classic")
    assert tab.move("draw")["at_stake"]
    tab.do("new", rules="relaxed")

    assert pick(tab.player.stats(), "played", "won", "streak", "best_streak") == (4, 2, 0, 2)
    assert tab.player.stats("relaxed")["streak"] == 1


def test_winning_a_game_that_was_given_up_is_a_win_outside_the_streak(tab):
    given_up = tab.do("new", rules="classic", deal="2")["game"]
    tab.move(WIN["moves"][0])
    tab.do("new", rules="classic")

    tab.do("open", game=given_up)
    tab.move(*WIN["moves"][1:])

    assert pick(tab.player.stats(), "won", "streak") == (1, 0)


def test_a_daily_counts_for_all_but_the_win_streak(tab):
    tab.do("daily", rules="relaxed")

    tab.play_by_hints()

    stats = tab.player.stats("relaxed")
    assert pick(stats, "played", "won", "streak", "best_score") == (1, 1, 0, tab.board["score"])


def test_a_practice_copy_counts_for_nothing(tab):
    original = tab.do("new", rules="classic", deal="2")
    tab.move(*WIN["moves"][:10])

    copy = tab.do("practice", game=original["game"], moves=4)
    won = tab.move(*WIN["moves"][4:])

    assert (copy["kind"], copy["moves"], won["score"]) == ("practice", 4, WIN["score"])
    assert tab.player.stats() == NOTHING | {"played": 1}
    assert pick(tab.do("open"), "game", "moves") == (original["game"], 10)


def test_replies_carry_the_record_when_it_changes(tab):
    tab.do("new", rules="classic", deal="2")

    first, second = tab.ask("play", card="AC", **tab.turn), tab.ask("draw", **tab.turn)

    assert first["record"]["classic"]["played"] == 1
    assert "record" not in second


def test_a_push_never_carries_an_outdated_record(tab, open_socket):
    tab.do("open")
    tab.do("round", rules="classic", holes=1)
    other = open_socket(tab.player)
    other.do("open")

    other.move("draw")

    assert "record" not in tab.push("board")


def test_a_reset_clears_the_record_and_wins_never_outnumber_games(tab):
    win(tab)
    before = tab.player.json("/api/progress/")["record"]
    tab.do("new", rules="classic", deal="2")
    tab.move(*WIN["moves"][:-1])

    after = tab.player.post("/api/stats/reset/").json()["record"]
    tab.move(WIN["moves"][-1])

    assert before["recent"] == [{"rules": "classic", "score": 595, "won": True}]
    assert (after["classic"], after["recent"], after["was_reset"]) == (NOTHING, [], True)
    assert after["since_ms"] > before["since_ms"]
    assert pick(tab.player.stats(), "played", "won") == (1, 1)
