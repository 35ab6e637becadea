import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.rules import Rules
from game.management.boardtext import BoardTextError, read_board, write_board
from game.management.inputs import MAX_BYTES, decode
from tests.known import LAYOUTS, known_game
from tests.solver.plain import dealt, laid_out, seeded

DEAL = dealt(2).position
TEXT = next(layout["board"] for layout in LAYOUTS if layout["deal"] == "2")
PART_WAY = laid_out("QD 5C", "", "KC JD AC", "", "", "2C TS", waste="2S", stock="3S TH")
PART_WAY_TEXT = "Talon: 3S TH\nFoundations: 2S\nQD 5C\n\nKC JD AC\n\n\n2C TS\n\n"


def read(text):
    return read_board(decode(text if isinstance(text, bytes) else text.encode()), Rules.CLASSIC)


def with_suits(text, symbols):
    return re.sub(r"(?<=[2-9ATJQK])[CDHS]\b", lambda suit: symbols["CDHS".index(suit[0])], text)


SPELLINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16 without a BOM": lambda text: with_suits(text, "♣♦♥♠").encode("utf-16-le"),
    "UTF-16 big-endian without a BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "UTF-32 big-endian": lambda text: f"\ufeff{text}".encode("utf-32-be"),
    "between markers": lambda text: f"[START BOARD]\n{text}[END BOARD]\n",
    "the first marker alone": lambda text: f"[START BOARD]\n{text}",
    "the last marker alone": lambda text: f"{text}[end board]",
    "among black-hole-solver's moves": lambda text: (
        f"Solved!\n\n[START BOARD]\n{text}[END BOARD]\n\n\nDeal talon\n\n"
        "Info: Card moved is 3S\n\n\n====================\n"
    ),
    "lower case": str.lower,
    "upper case": str.upper,
    "10 for T": lambda text: re.sub(r"T(?=[CDHS])", "10", text),
    "suit symbols": lambda text: with_suits(text, "♣♦♥♠"),
    "hollow suit symbols": lambda text: with_suits(text, "♧♢♡♤"),
    "emoji suits": lambda text: with_suits(text, [f"{suit}\ufe0f" for suit in "♣♦♥♠"]),
    "tabs": lambda text: text.replace(" ", "\t"),
    "commas": lambda text: text.replace(" ", ", "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "indented": lambda text: text.replace("\n", "  \n  "),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n",
    "trimmed": str.strip,
    "a title": lambda text: f"Golf, deal 2\n\n{text}",
    "a title that names cards": lambda text: f"Stock puzzle: as hard as they come\n{text}",
    "a ruled title in Latin-1": lambda text: f"Donne réussie\n=====\n{text}".encode("latin-1"),
    "comments": lambda text: text.replace("Found", "# AS 2S\nFound") + "# the end\n",
    "other labels": lambda text: text.replace("Talon:", "Stock").replace("Foundations", "Waste "),
    "labels swapped": lambda text: re.sub(r"\A(.*\n)(.*\n)", r"\2\1", text),
    "colons before columns": lambda text: re.sub(r"\n(?!Found)(?=.|\n)", "\n: ", text),
    "colour codes": lambda text: re.sub(r"\w[DH]\b", "\x1b[1;31m\\g<0>\x1b[0m", text),
    "DOS end of file": lambda text: f"{text}\x1a",
}


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout["deal"])
def test_exported_deals_are_the_numbered_deals(layout):
    position = dealt(int(layout["deal"])).position

    assert read(layout["board"]) == position
    assert write_board(position) == layout["board"]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_other_spellings_read_the_same(spelling):
    assert read(SPELLINGS[spelling](TEXT)) == DEAL
    assert read(SPELLINGS[spelling](PART_WAY_TEXT)) == PART_WAY


def test_blank_lines_between_columns_are_not_empty_columns():
    assert read(TEXT.replace("\n", "\n\n")) == DEAL
    spaced = read(PART_WAY_TEXT.replace("\n", "\n\n"))
    assert list(filter(None, spaced.columns)) == list(filter(None, PART_WAY.columns))
    assert len(spaced.columns) == 7


def test_every_position_of_a_game_reads_back():
    for position in dealt(2).after_all(known_game()["moves"]).positions():
        unscored = replace(position, score=0, chain=0, longest_chain=0, moves=0)

        assert read(write_board(position)) == unscored


def test_a_spent_stock_needs_no_talon_line():
    expected = laid_out("", "9C 8C", waste="7H")

    assert read("Foundations: 7H\n\n9C 8C\n\n\n\n\n\n") == expected
    assert read("Talon:\nFoundations: 7H\n\n9C 8C\n") == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("4H\n", "3s\n", "Line 4: duplicate card 3S: it is already on line 1."),
        ("4H\n", "1H\n", "Line 4: “1H” is not a card."),
        ("4H\n", "<4H>\n", "Line 4: “<4H>” is not a card."),
        ("4H\n", "\x1b[2J" + "x" * 99 + "\n", "Line 4: “\ufffd[2Jxxxxxxxxxxxxxxxx…” is not"),
        ("Foundations: 2S\n", "", "Line 2: the waste card is missing."),
        ("Foundations: 2S", "Foundations:", "Line 2: the waste card is missing"),
        ("Foundations: 2S", "Foundations: -", "Line 2: the waste card is missing"),
        ("JH\nFoundations: 2S", "\nFoundations: 2S JH", "Line 2: the waste has 2 cards"),
        ("JH\nFoundations: 2S", "JH 2S\nFoundations:", "Line 1: the talon has 17 cards"),
        ("6S\nQC", "6S QC\n", "Line 3: this column has 6 cards"),
        ("7C TC", "\n7C TC", "Line 10: this is one column too many"),
        ("KD 6D 8S 7C TC\n", "", "Line 8: the board ends after 6 of its 7 columns."),
        ("TC\n", "TC\n" + TEXT, "Line 10: this is a second Talon line."),
        ("TC\n", "TC\n[END BOARD]\n[START BOARD]\n", "Line 11: this starts a second board."),
        ("KD 6D", "[END BOARD]\nKD 6D", "Line 10: these cards come after [END BOARD]."),
        ("KD 6D 8S 7C TC\n", "[END BOARD]\n\n", "Line 10: the board ends after 6 of its 7"),
        ("Talon:", "Talom:", "Line 1: “Talom:” is not a card."),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(BoardTextError) as refusal:
        read(TEXT.replace(old, new))

    assert str(refusal.value).startswith(message)


def test_a_mistyped_talon_of_one_card_is_not_taken_for_a_title():
    with pytest.raises(BoardTextError, match="Line 1: “Tallon:”"):
        read("Tallon: 8H\nFoundations: 2S\n9C\n")


def test_size_is_limited_to_64_kb():
    padded = TEXT.ljust(MAX_BYTES)

    assert read(padded) == DEAL
    with pytest.raises(BoardTextError, match="over 64 KB"):
        read(padded + " ")


@pytest.mark.parametrize("text", ["", " \n\n", "\ufeff"])
def test_empty_text_is_called_empty(text):
    with pytest.raises(BoardTextError, match="empty"):
        read(text)


@st.composite
def damaged_boards(draw):
    data = bytearray(draw(st.sampled_from([TEXT, PART_WAY_TEXT])), "utf-8")
    words = st.sampled_from([b"\n", b" ", b":", b"AS", b"10", b"Talon", b"Waste:", b"\xff\xfe"])
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data[start : start + draw(st.integers(0, 20))] = draw(words | st.binary(max_size=4))
    return bytes(data)


@seeded(600)
@given(damaged_boards() | st.binary() | st.text().map(str.encode))
def test_any_input_gives_a_sound_position_or_a_printable_message(data):
    try:
        position = read(data)
    except BoardTextError as error:
        message = str(error)
    else:
        message = ""
        cards = [position.waste, *position.stock, *sum(position.columns, ())]
        assert len(set(cards)) == len(cards)
        assert len(position.columns) == 7
        assert read(write_board(position)) == position
    assert message.isprintable()
    assert len(message) < 200
