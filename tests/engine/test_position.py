import pytest

from game.engine.deals import numbered_deck
from game.engine.errors import IllegalMoveError, MalformedError
from game.engine.history import History
from game.engine.messages import Message
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from tests.known import GAMES


def table(*columns, waste, stock="", rules=Rules.CLASSIC):
    piles = [tuple(column.split()) for column in columns]
    return Position(rules, (*piles, *[()] * (7 - len(piles))), waste, tuple(stock.split()))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game['deal']}-{game['rules']}")
def test_known_games_win_with_their_scores(game):
    start = History.dealt(numbered_deck(int(game["deal"])), Rules(game["rules"]))

    history = start.after_all(game["moves"])

    end = history.position
    assert end.status is Status.WON
    assert (end.score, end.longest_chain) == (game["score"], game["longest_chain"])
    assert (len(end.stock), end.strokes) == (game["stock"], -game["stock"])
    assert list(history.moves) == game["moves"]
    assert history.undone().position == start.after_all(game["moves"][:-1]).position
    assert max(history.chains) == game["longest_chain"]


@pytest.mark.parametrize(("card", "waste"), [("AS", "KH"), ("KH", "AS")])
def test_only_relaxed_turns_the_corner(card, waste):
    assert table(card, waste=waste, rules=Rules.RELAXED).playable == (card,)
    with pytest.raises(IllegalMoveError, match="ace_and_king"):
        table(card, waste=waste).after(card)


@pytest.mark.parametrize(("card", "waste"), [("QS", "KH"), ("2H", "AS")])
def test_classic_plays_back_from_a_king_or_an_ace(card, waste):
    assert table(card, waste=waste).after(card).waste == card


def test_a_draw_ends_the_chain_and_costs_nothing():
    position = table("9C 8C 7C 6C", waste="5H", stock="7D").after("6C").after("7C")

    drawn = position.after(DRAW)

    assert (position.score, position.chain) == (25, 2)
    assert (drawn.score, drawn.chain, drawn.longest_chain) == (25, 0, 2)
    assert drawn.after("8C").score == 35


@pytest.mark.parametrize(
    ("move", "error", "reason"),
    [
        ("6C", IllegalMoveError, Message("not_exposed", card="6C")),
        ("9D", IllegalMoveError, Message("not_adjacent", rank=9, on=5)),
        (DRAW, IllegalMoveError, Message("empty_stock")),
        ("1X", MalformedError, Message("bad_card")),
    ],
)
def test_refusals_give_their_reason(move, error, reason):
    with pytest.raises(error) as refusal:
        table("6C 9D", waste="5H").after(move)
    assert refusal.value.message == reason


def test_a_won_game_takes_no_draw():
    with pytest.raises(IllegalMoveError, match="already_won"):
        table("6C", waste="5H", stock="2D").after("6C").after(DRAW)


def test_a_sight_is_the_same_whatever_the_order_of_the_stock():
    one, other = (table("6C", waste="5H", stock=stock) for stock in ("2D 9S", "9S 2D"))

    assert one.sight == other.sight
