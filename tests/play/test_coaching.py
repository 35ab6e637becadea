import pytest

from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.position import Position
from game.engine.rules import Rules
from game.play import dealing, practice
from game.solver import coach
from tests.known import ANSWERS, known_game
from tests.solver.plain import coached_game
from tests.support.in_process import deal, move


def test_the_sites_hints_are_the_coachs_game(tab):
    tab.do("new", rules="relaxed", deal="3")

    moves = tab.play_by_hints()

    assert tuple(moves) == coach.play_out(Position.dealt(numbered_deck(3), Rules.RELAXED)).moves
    assert tab.refusal("hint") == "illegal_move"
    assert tab.act("review")["coach"]["pile"] == tab.board["pile"]


@pytest.mark.parametrize("followed", [0, 3, 12, 25])
def test_the_coachs_line_is_the_same_however_far_it_was_followed(tab, followed):
    coached = coached_game(4, Rules.CLASSIC)
    tab.do("new", rules="classic", deal="4")
    tab.move(*coached.moves[:followed])
    tab.play_greedily()

    assert tab.act("review")["coach"]["line"] == coached.line


def test_a_hint_has_a_chance_and_a_reason_and_changes_nothing(tab):
    before = tab.do("new", rules="classic", deal="2")

    hint = tab.act("hint")

    assert hint["move"] in ("AC", "AH", "draw")
    assert 0 < hint["win_chance"] < 1
    assert hint["reason"]
    assert tab.do("open") == before


def test_the_verdict_offers_the_last_winnable_position(tab):
    tab.do("new", rules="classic", deal="2")
    assert tab.act("winnable")["winnable"]
    tab.move(*known_game()["moves"][:5], *["draw"] * 15)

    verdict = tab.act("winnable")

    assert not verdict["winnable"]
    assert tab.act("rewind", moves=verdict["rewind_to"])["moves"] >= 5
    assert tab.act("winnable")["winnable"]
    tab.act("redo")
    assert not tab.act("winnable")["winnable"]


def test_a_hopeless_deal_has_nowhere_to_rewind_to(tab):
    tab.do("new", rules="classic", deal="1")

    verdict = tab.act("winnable")

    assert (verdict["winnable"], verdict["rewind_to"]) == (False, None)


def test_a_review_accounts_for_the_whole_game(tab):
    tab.do("new", rules="classic", deal="2")
    end = tab.play_greedily()

    review = tab.act("review")

    steps = review["steps"]
    assert len(steps) == end["moves"]
    balance = review["opening_chance"] + sum(step["luck"] - step["cost"] for step in steps)
    assert balance == pytest.approx(float(end["status"] == "won"), abs=1e-6)
    assert review["best"]["score"] == ANSWERS[1]["classic"]["best_score"]
    assert 0 <= review["last_winnable"] <= end["moves"]
    for line in (review["coach"], review["best"]):
        replay = History.replayed(numbered_deck(2), Rules.CLASSIC, line["line"], len(line["line"]))
        assert (replay.position.score, list(replay.pile)) == (line["score"], line["pile"])


def test_a_review_in_parts_counts_as_help_and_sends_the_first_mistake_ahead(tab):
    tab.do("daily", rules="classic")
    tab.move(*["draw"] * tab.board["stock"])
    game = tab.play_greedily()["game"]

    command = tab.send("review", game=game, parts=True)

    first = tab.next(lambda frame: frame["type"] in ("first_mistake", "review"))
    assert (first["type"], first["command"]) == ("first_mistake", command)
    assert not tab.do("open", game=game)["daily"]["clean"]
    steps = tab.reply(command)["steps"]
    at = [step["mistake"] for step in steps].index(True)
    before_luck = {"luck": 0, "chance": pytest.approx(steps[at]["chance"] - steps[at]["luck"])}
    assert first["steps"] == [*steps[:at], steps[at] | before_luck]

    tab.frames.clear()
    tab.do("review", game=game)
    assert not any('"first_mistake"' in frame for frame in tab.frames)


def test_a_move_does_not_wait_for_a_search(tab):
    tab.do("new", rules="classic", deal="2")
    tab.play_greedily()

    review, undo = tab.send("review", **tab.turn), tab.send("undo", **tab.turn)

    replies = [tab.next(lambda frame: frame["re"] is not None) for _ in range(2)]
    assert [(reply["re"], reply["type"]) for reply in replies] == [
        (undo, "board"),
        (review, "review"),
    ]


async def test_a_practice_copy_of_a_game_in_play_counts_as_help(caller):
    game = await move(caller, await deal(caller), "AC")

    await practice.open_copy(caller, "copy", game.id, 0)

    assert (await dealing.open_by_id(caller, game.id)).line_before_help == "2"
