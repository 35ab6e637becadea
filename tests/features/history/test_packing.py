"""The packed forms of entries and grades."""

import random
from dataclasses import replace
from datetime import date

import pytest

from game.engine.deals import LAST_DEAL_NUMBER, secret_deck
from game.engine.rules import Rules
from game.features.history import decks, grades, packing
from game.features.history.grades import Grade, GradeBook, Mistake
from game.features.history.model import Entry
from game.model.errors import UnavailableError, UnreadableError
from game.solver.answers import Habit

ENTRY = Entry(
    game="AAAAAAAAAAAAAAAB",
    kind="ordinary",
    rules=Rules.RELAXED,
    deal=906,
    ended_ms=1_900_000_000_000,
    finished=True,
    score=655,
    cards_left=3,
    line="06d",
    unaided_line="06d",
)


def test_format_one_still_reads():
    raw = bytes.fromhex("0100 000000000000000000000001 01ba60d33800 0103028f03 02038a 020237")
    assert packing.unpack(raw) == ENTRY
    assert packing.pack(ENTRY) == raw


def test_any_entry_comes_back_as_it_went_in():
    chance = random.Random(1)

    def line():
        return "".join(chance.choices("0123456d", k=chance.randint(1, 51)))

    for _ in range(500):
        kind, best = chance.choice(["ordinary", "daily", "hole", "practice"]), line()
        deck = secret_deck(chance.randbytes(8))
        assert decks.decode(decks.encode(deck)) == deck
        entry = replace(
            ENTRY,
            game=chance.choice(["o-" + "x" * 16, "o-" + "x" * 14, "a_b-" * 4, "g", "z" * 64]),
            kind=kind,
            rules=chance.choice(list(Rules)),
            deal=chance.choice([1, LAST_DEAL_NUMBER, decks.encode(deck)]),
            day=date(2031, 1, 1) if kind == "daily" else None,
            hole=18 if kind == "hole" else None,
            line=best,
            unaided_line=chance.choice([None, best, line()]),
        )
        assert packing.unpack(packing.pack(entry)) == entry


def test_an_entry_cut_short_is_not_read():
    raw = packing.pack(ENTRY)
    assert {packing.unpack(raw[:size]) for size in range(len(raw))} == {None}


def test_grades_come_back_and_unreadable_ones_are_refused():
    mistakes = (Mistake(4, Habit.WRONG_TWIN, 1.4), Mistake(50, None, 0.0))
    book = GradeBook(True, {7: Grade(2.25, mistakes), 2**32 - 1: Grade(0.0)})
    raw = grades.pack(book)
    assert grades.unpack(raw, "key") == book
    with pytest.raises(UnreadableError):
        grades.unpack(raw[:-1], "key")
    with pytest.raises(UnavailableError):
        grades.unpack(b"\x02" + raw[1:], "key")
