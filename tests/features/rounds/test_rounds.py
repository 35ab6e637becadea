import pytest

from game.features.rounds.store import round_key
from tests.support.client import Player, playable
from tests.support.stored import redis_of


@pytest.fixture
def code(tab):
    return tab.do("round", rules="classic", holes=3)["round"]


def hand_in_untouched(tab, code):
    tab.do("tee", round=code)
    return tab.act("hand_in")


def with_the_coach(tab, holes):
    return tab.push("scorecard", lambda card: len(card["coach"]["strokes"]) == holes, timeout=240)


def totals(scorecard):
    return [(each["name"], each["strokes"], each["place"]) for each in scorecard["players"]]


def test_a_repeated_round_or_join_changes_nothing(tab):
    first = tab.do("round", id="once", rules="relaxed", holes=9)

    assert tab.do("round", id="once", rules="relaxed", holes=9) == first
    assert tab.do("join", round=first["round"])["players"] == first["players"]
    assert tab.do("round", rules="relaxed", holes=9)["round"] != first["round"]


def test_friends_on_two_machines_play_the_same_holes(tab, code, second_machine, open_socket):
    friend = open_socket(second_machine)
    friend.do("join", round=code)
    strokes = []
    for number in (1, 2, 3):
        boards = [each.do("tee", round=code) for each in (tab, friend)]
        assert boards[0]["columns"] == boards[1]["columns"]
        assert (boards[0]["deal"], boards[0]["hole"]["number"]) == (None, number)
        end = tab.play_greedily()
        strokes.append(sum(map(len, end["columns"])) or -end["stock"])
        tab.act("hand_in")
        theirs = friend.act("hand_in")
        assert friend.push("scorecard", lambda card: len(card["players"][0]["strokes"]) == number)  # noqa: B023
        assert with_the_coach(tab, number)["players"][0]["strokes"] == strokes

    pushed = tab.do("join", round=code)

    assert totals(pushed) == totals(theirs)
    assert [player["strokes"] for player in pushed["players"]] == [strokes, [35, 35, 35]]
    assert [player["you"] for player in theirs["players"]] == [False, True]
    assert "Total 105, 90 over par" in theirs["share"]
    assert tab.refusal("tee", round=code) == "not_allowed"
    progress = tab.player.json("/api/progress/")["record"]
    assert progress["round_bests"] == [{"rules": "classic", "holes": 3, "total": sum(strokes)}]
    assert progress["classic"]["played"] == 0


def test_a_play_can_be_taken_back_but_not_a_draw(tab, code):
    tab.do("tee", round=code)
    tab.move("draw")
    while not playable(tab.board):
        tab.move("draw")
    tab.move(playable(tab.board)[0])

    tab.act("undo")

    refused = tab.refusal("undo"), tab.refusal("restart"), tab.refusal("rewind", moves=0)
    assert refused == ("not_allowed",) * 3


def test_help_waits_for_the_hand_in_and_moves_end_with_it(tab, code):
    game = tab.do("tee", round=code)["game"]
    tab.move("draw")
    for kind in ("hint", "winnable", "review", "practice"):
        assert tab.refusal(kind, moves=0) == "not_allowed"

    card, repeated = (tab.do("hand_in", id="hand", **tab.turn) for _ in range(2))

    assert (card["games"], repeated["players"][0]["strokes"]) == ([game], [35])
    assert (tab.refusal("draw"), tab.refusal("hand_in")) == ("not_allowed", "not_allowed")
    assert tab.act("hint")["reason"]
    assert not tab.do("open", game=game)["running"]
    coach = tab.act("review")["coach"]
    strokes = coach["cards_left"] or coach["line"].count("d") - 16
    assert with_the_coach(tab, 1)["coach"] == {"strokes": [strokes], "total": strokes}


def test_the_coach_is_shown_only_for_holes_you_have_finished(site, tab, code, open_socket):
    hand_in_untouched(tab, code)

    card = open_socket(site).do("join", round=code)

    assert (card["coach"], card["games"]) == ({"strokes": [], "total": 0}, [])


def test_the_course_shows_who_is_where(site, tab, code, open_socket):
    def sees(**facts):
        return tab.push("course", lambda push: facts.items() <= push["players"][-1].items())

    friend = open_socket(site)
    friend.do("join", round=code)
    assert sees(you=False, here=True, hole=1, cards_left=None)
    hand_in_untouched(friend, code)
    friend.do("tee", round=code)
    left = sum(map(len, friend.play_greedily()["columns"]))
    assert sees(hole=2, cards_left=left)

    friend.close()

    assert sees(here=False, hole=2)


def test_ties_are_shared_and_a_rematch_invites_everyone(site, tab, open_socket):
    code, friend = tab.do("round", rules="relaxed", holes=1)["round"], open_socket(site)
    friend.do("join", round=code)
    hand_in_untouched(tab, code)
    assert [place for *_, place in totals(hand_in_untouched(friend, code))] == [1, 1]

    rematch = tab.do("rematch", round=code)

    assert friend.push("scorecard", lambda card: card["rematch"])["rematch"] == rematch["round"]
    joined = friend.do("rematch", round=code)
    assert (joined["round"], joined["rules"], joined["holes"]) == (rematch["round"], "relaxed", 1)
    assert len(joined["players"]) == 2
    assert friend.board["columns"] != friend.do("tee", round=rematch["round"])["columns"]


def test_viewing_joins_nobody_and_strangers_cannot_tee_off(site, tab, code, open_socket):
    stranger = open_socket(site)

    assert stranger.player.get(f"/round/{code}/").status == 200

    assert stranger.refusal("tee", round=code) == stranger.refusal("rematch", round=code)
    assert stranger.refusal("tee", round=code) == "not_allowed"
    assert len(tab.do("join", round=code)["players"]) == 1


def test_a_rush_for_the_last_seats_fills_exactly_sixteen(site, tab, code, open_socket):
    crowd = [open_socket(site) for _ in range(20)]
    sent = [each.send("join", round=code) for each in crowd]

    replies = [each.reply(command) for each, command in zip(crowd, sent, strict=True)]

    refused = [each for each, reply in zip(crowd, replies, strict=True) if "code" in reply]
    assert len(refused) == 5
    assert len(tab.do("join", round=code)["players"]) == 16
    assert refused[0].player.json("/api/progress/")["rounds"] == []
    assert "This round is full" in refused[0].player.get(f"/round/{code}/").text


def test_an_expired_round_is_told_from_an_unknown_one(site, open_socket):
    tab = open_socket(site)
    code = tab.do("round", rules="classic", holes=1)["round"]

    redis_of(site).delete(round_key(code, "scorecard"))

    expired, unknown = (Player(site).get(f"/round/{each}/") for each in (code, "nothing"))
    assert (expired.status, "has expired" in expired.text) == (410, True)
    assert (unknown.status, "no such round" in unknown.text) == (404, True)
    assert tab.refusal("join", round=code) == "not_found"
    assert tab.player.json("/api/progress/")["rounds"] == []


def test_leaving_removing_and_closing_reach_the_others(site, tab, code, open_socket):
    leaver, removed = open_socket(site), open_socket(site)
    for each in (leaver, removed):
        each.do("join", round=code)

    leaver.do("leave", round=code)
    tab.do("remove_player", round=code, seat=3)
    card = tab.do("close_round", round=code)

    assert [row["name"] for row in card["players"][1:]] == ["Player who left", "Removed player"]
    assert removed.push("course", lambda push: push["players"] == [])
    assert "no longer in this round" in removed.player.get(f"/round/{code}/").text
    assert "closed to new players" in Player(site).get(f"/round/{code}/").text


def test_the_starter_says_how_many_players_the_result_waits_for(tab):
    assert tab.do("round", holes=1, players=3)["awaited"] == 2
    assert {tab.refusal("round", holes=1, players=n) for n in (0, 17, "3")} == {"bad_message"}
