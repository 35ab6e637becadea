import pytest

from tests.support.client import Player


@pytest.fixture(scope="module")
def asked(site):
    player = Player(site)
    return player, player.post("/api/puzzles/next/").json()["puzzle"]


def test_a_puzzle_keeps_its_answer_back_until_one_is_given(site):
    player = Player(site)
    puzzle = player.post("/api/puzzles/next/", {"habit": "drew_early"}).json()["puzzle"]
    reply = player.post("/api/puzzles/answer/", {"puzzle": puzzle["id"], "run": []}).json()

    assert set(puzzle) == {"id", "rules", "columns", "waste", "unseen", "goal", "source"}
    assert reply["progress"] == {"level": 1, "solved": 0, "answered": 1}
    assert not reply["marking"]["is_right"]
    assert reply["marking"]["reason"].startswith("Take the ")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"run": ["draw"]}, "bad_message"),
        ({"run": ["ZZ"]}, "bad_message"),
        ({"run": [""]}, "bad_message"),
        ({"run": "2H"}, "bad_message"),
        ({"run": ["2H", "2H"]}, "illegal_move"),
        ({"run": [], "puzzle": "another"}, "not_found"),
    ],
)
def test_a_bad_answer_is_refused_and_the_puzzle_stays(asked, fields, code):
    player, puzzle = asked
    refusal = player.post("/api/puzzles/answer/", {"puzzle": puzzle["id"], **fields})

    assert (refusal.status // 100, refusal.json()["code"]) == (4, code)
    assert player.post("/api/puzzles/next/").json()["puzzle"] == puzzle


def test_an_unknown_habit_and_a_broken_body_are_refused(asked):
    player, _ = asked

    assert player.get("/puzzles/?habit=whistling").status == 404
    assert player.post("/api/puzzles/next/", {"habit": "whistling"}).status == 400
    assert player.post("/api/puzzles/prepare/", b"{").status == 400
