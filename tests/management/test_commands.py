import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from game.engine.position import Status
from game.engine.rules import Rules
from game.features.opponents.roster import BY_ID
from game.management.boardtext import write_board
from game.solver import bots
from tests.known import ANSWERS
from tests.solver.plain import coached, dealt, replayed

MANAGE = Path(__file__).parents[2] / "manage.py"
ENDLESS = f"1-{10**20 - 1}"


def output(*arguments):
    printed = StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue()


def rows(*arguments):
    return [json.loads(line) for line in output(*arguments, "--json").splitlines()]


@pytest.fixture
def golf(tmp_path):
    """Starts the real command, with no Redis, secret or data folder."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GOLF_", "REDIS_", "DJANGO_"))
    } | {"GOLF_DATA_DIR": str(tmp_path / "data"), "TERM": "xterm"}
    started = []

    def start(*arguments, stderr=subprocess.PIPE):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
        started.append(
            subprocess.Popen([sys.executable, MANAGE, *arguments], env=environment, **pipes)
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
    assert not (tmp_path / "data").exists()


def test_solve_gives_a_verdict_and_a_line_for_each_deal():
    lost, won = rows("solve", "--deals", "1-2")

    assert lost == {"deal": "1", "winnable": False, "moves": []}
    assert (won["deal"], won["winnable"], len(won)) == ("2", True, 3)
    assert replayed(dealt(2).position, won["moves"]).status is Status.WON


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.RELAXED])
def test_solve_best_gives_the_known_answers(rules):
    found = rows("solve", "--best", "--rules", rules, "--deals", "1-5")

    for row, known in zip(found, ANSWERS[:5], strict=True):
        end = replayed(dealt(int(row["deal"]), rules).position, row["moves"])
        assert {name: row[name] for name in known[rules]} == known[rules]
        assert (row["winnable"], row["fewest_left"]) == (not end.cards_left, end.cards_left)


def test_coach_reports_the_game_that_hints_play():
    playout = coached(3, Rules.RELAXED)

    assert rows("coach", "--rules", "relaxed", "--deals", "3") == [
        {
            "deal": "3",
            "won": playout.end.status is Status.WON,
            "score": playout.end.score,
            "win_chance": pytest.approx(playout.win_chance, abs=1e-6),
            "moves": list(playout.moves),
        }
    ]


def test_an_opponent_plays_in_the_coachs_place():
    start = dealt(3, Rules.RELAXED).position
    moves = bots.play_out(start, BY_ID["wedge"].style)
    end = replayed(start, moves)

    assert rows("coach", "--opponent", "Wedge", "--rules", "relaxed", "--deals", "3") == [
        {"deal": "3", "won": not end.cards_left, "score": end.score, "moves": list(moves)}
    ]
    with pytest.raises(CommandError, match="divot"):
        output("coach", "--opponent", "nobody", "--deals", "3")


def test_deals_come_in_the_order_given_and_as_strings():
    found = rows("solve", "--deals", f"906, 03-4,{10**20 - 1}")

    assert [row["deal"] for row in found] == ["906", "3", "4", "9" * 20]


def test_a_deal_may_be_named_as_pysolfc_shows_it():
    found = rows("solve", "--deals", "ms906,#MS31999,ms2-ms3,#32000")

    assert [row["deal"] for row in found] == ["906", "31999", "2", "3", "32000"]


def test_strict_lets_nothing_play_on_a_king(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("Foundations: KH\nQC\n")

    assert output("solve", board) == "Board of 1 card, Classic: can be won.\n  QC\n"
    assert output("solve", "--rules=strict", board) == "Board of 1 card, Strict: cannot be won.\n"
    assert rows("coach", "--rules=strict", board)[0]["won"] is False


def test_readable_output_has_a_sentence_a_deal_and_a_tally():
    lines = output("solve", "--best", "--deals", "1-2").splitlines()

    assert [line for line in lines if not line.startswith("  ")] == [
        "Deal 1, Classic: cannot be won; the best line leaves 6 cards.",
        "Deal 2, Classic: can be won, with a best score of 950.",
        "1 of 2 deals can be won (50.0%).",
    ]
    assert max(map(len, lines)) <= 80


def test_a_file_may_hold_a_position_saved_part_way(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text("Foundations: 7H\n\n9C 8C\n\n\n\n\n\n", encoding="utf-16")

    assert output("coach", board) == (
        "Board of 2 cards, Classic: won, score 25. Chance at the start: 100.00%.\n  8C 9C\n"
    )
    assert rows("solve", board) == [{"deal": None, "winnable": True, "moves": ["8C", "9C"]}]


@pytest.mark.parametrize(
    "deals",
    [
        "",
        "0",
        "1,,2",
        "1-",
        "-3",
        "1-2-3",
        "1.5",
        "x",
        "1" * 21,
        "٣",
        "ms",
        "ms0",
        "ms32000",
        "189,016,095",
        "100 200",
        pytest.param("1" + " " * 100000 + "2", id="spaces"),
    ],
)
def test_a_bad_list_of_deals_is_refused_with_an_example(deals):
    with pytest.raises(CommandError, match="such as 1-200,906"):
        output("solve", f"--deals={deals}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--deals", "9-3"], "runs backwards. Write 3-9."),
        (["missing.txt"], "Cannot read missing.txt: No such file"),
        (["906"], "use --deals 906"),
        (["."], "Cannot read .: Is a directory"),
        (["bad.txt"], "bad.txt: Line 2: “XX” is not a card"),
        (["--rules", "easy", "bad.txt"], "invalid choice"),
        (["--deals", "1", "bad.txt"], "not allowed with"),
        ([], "is required"),
    ],
)
def test_bad_arguments_get_a_clear_error(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bad.txt").write_text("Foundations: 7H\nXX\n")

    with pytest.raises(CommandError, match=message):
        output("coach", *arguments)


def test_a_board_can_come_from_standard_input(golf):
    process = golf("solve", "--best", "--json", "-")

    printed, errors = process.communicate(write_board(dealt(2).position).encode())

    assert (process.returncode, errors) == (0, b"")
    assert json.loads(printed)["best_score"] == 950


def test_long_input_is_refused_without_waiting_for_its_end(golf):
    process = golf("solve", "-")

    process.stdin.write(b"x" * (64 * 1024 + 1))
    process.stdin.flush()

    assert process.wait() == 1
    assert b"standard input: This is over 64 KB" in process.stderr.read()


@pytest.mark.parametrize("style", [["--json"], []])
def test_a_closed_pipe_ends_it_quietly(golf, style):
    process = golf("solve", "--deals", ENDLESS, *style)
    process.stdout.readline()

    process.stdout.close()

    assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_ends_it_quietly_after_whole_lines(golf):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = golf("coach", "--json", "--deals", ENDLESS)
    signal.signal(signal.SIGINT, inherited)
    first = process.stdout.readline()

    process.send_signal(signal.SIGINT)

    lines = [first, *process.stdout]
    assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGINT)
    assert [json.loads(line)["deal"] for line in lines] == [str(n + 1) for n in range(len(lines))]


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_results(golf):
    screen, terminal = pty.openpty()
    process = golf("solve", "--deals", "1-3", stderr=terminal)
    os.close(terminal)

    shown = b""
    # Linux reports the end of a terminal as an error.
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)

    assert b"100%" in shown
    assert process.stdout.read().decode() == output("solve", "--deals", "1-3")
