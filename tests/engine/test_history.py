import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.cards import DECK, RANKS
from game.engine.deals import LAST_DEAL_NUMBER, numbered_deck
from game.engine.errors import IllegalMoveError
from game.engine.history import History
from game.engine.position import DRAW, Status
from game.engine.rules import Rules

seeded = settings(derandomize=True, max_examples=60, deadline=None)


@st.composite
def games(draw):
    """Every history along one random line, played to its end."""
    deck = numbered_deck(draw(st.integers(1, LAST_DEAL_NUMBER)))
    steps = [History.dealt(deck, draw(st.sampled_from(Rules)))]
    while (position := steps[-1].position).status is Status.PLAYING:
        moves = [*position.playable, *([DRAW] if position.stock else [])]
        steps.append(steps[-1].after(draw(st.sampled_from(moves))))
    return steps


@seeded
@given(games())
def test_there_are_always_52_cards(steps):
    for step in steps:
        in_columns = [card for column in step.position.columns for card in column]
        assert sorted([*in_columns, *step.pile, *step.position.stock]) == sorted(DECK)


@seeded
@given(games())
def test_undo_and_redo_restore_each_position_exactly(steps):
    history = steps[-1]
    for earlier in reversed(steps[:-1]):
        history = history.undone()
        assert (history.position, history.pile) == (earlier.position, earlier.pile)
    assert history == steps[-1].restarted()
    for later in steps[1:]:
        history = history.redone()
        assert history.position == later.position
    assert list(history.positions()) == [step.position for step in steps]


@seeded
@given(games())
def test_stuck_means_no_stock_and_no_play(steps):
    for position in (step.position for step in steps):
        gaps = {1, 12} if position.rules is Rules.RELAXED else {1}
        exposed = [RANKS.index(column[-1][0]) for column in position.columns if column]
        can_play = any(abs(rank - RANKS.index(position.waste[0])) in gaps for rank in exposed)
        can_play &= not (position.rules is Rules.STRICT and position.waste[0] == "K")
        stuck = bool(exposed) and not position.stock and not can_play
        assert (position.status is Status.STUCK) == stuck


def test_redo_lasts_until_a_different_move_is_made():
    restarted = History.dealt(numbered_deck(2), Rules.CLASSIC).after_all(["AC", DRAW]).restarted()

    assert restarted.after("AC").redone().moves == ("AC", DRAW)
    with pytest.raises(IllegalMoveError, match="nothing_to_redo"):
        restarted.after("AH").redone()


def test_a_fresh_deal_cannot_go_back():
    fresh = History.dealt(numbered_deck(2), Rules.CLASSIC)

    with pytest.raises(IllegalMoveError, match="nothing_to_undo"):
        fresh.undone()
    with pytest.raises(IllegalMoveError, match="move_not_reached"):
        fresh.rewound(1)
