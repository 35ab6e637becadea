"""Small positions, and searches too plain to be wrong, to hold the compiled ones against."""

import random
from fractions import Fraction
from functools import cache, lru_cache
from math import factorial

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from game.engine.cards import DECK, rank_of
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from game.solver.coach import play_out

_cached_playout = cache(play_out)
_PLAYS_ON = {
    (rules, top): {rank for rank in range(1, 14) if rules.can_play(rank, on=top)}
    for rules in Rules
    for top in range(1, 14)
}


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def laid_out(*columns, waste, stock="", rules=Rules.CLASSIC):
    piles = [tuple(column.split()) for column in columns] + [()] * 7
    return Position(rules, tuple(piles[:7]), waste, tuple(stock.split()))


def dealt(number, rules=Rules.CLASSIC):
    return History.dealt(numbered_deck(number), rules)


@st.composite
def small_positions(draw, cards=11, stock=5):
    """From a few adjacent ranks, round the corner too, so that there is much to play."""
    shuffler = random.Random(draw(st.integers(0, 2**32)))
    lowest, span = shuffler.randrange(13), shuffler.randint(5, 9)
    deck = [card for card in DECK if (rank_of(card) - lowest) % 13 < span]
    shuffler.shuffle(deck)
    columns = [[] for _ in range(7)]
    for _ in range(shuffler.randint(1, cards)):
        shuffler.choice([column for column in columns if len(column) < 5]).append(deck.pop())
    waste, chain = deck.pop(), shuffler.randrange(4)
    undrawn = tuple(deck[: shuffler.randint(0, stock)])
    rules = draw(st.sampled_from(Rules))
    return Position(rules, tuple(map(tuple, columns)), waste, undrawn, 20 * chain, chain)


def legal_moves(position):
    if position.status is not Status.PLAYING:
        return ()
    return (*position.playable, *[DRAW] * bool(position.stock))


def replayed(position, moves):
    for move in moves:
        position = position.after(move)
    return position


def coached(number, rules=Rules.CLASSIC):
    """The coach's playout of a deal. It is slow, so tests share it."""
    return _cached_playout(dealt(number, rules).position)


def coached_game(number, rules=Rules.CLASSIC):
    return dealt(number, rules).after_all(coached(number, rules).moves)


def careless_game(number, rules, draws=0.15):
    """A finished game of random moves, with this share of needless draws."""
    chooser, game = random.Random(number), dealt(number, rules)
    while moves := legal_moves(game.position):
        plays = game.position.playable
        game = game.after(
            chooser.choice(plays) if plays and chooser.random() > draws else moves[-1]
        )
    return game


def endings(position):
    """Every position in which the game can end."""
    seen, waiting = {position}, [position]
    while waiting:
        here = waiting.pop()
        following = {here.after(move) for move in legal_moves(here)}
        if not following:
            yield here
        waiting += following - seen
        seen |= following


def winning(cards_left):
    return int(cards_left == 0)


def clearing(cards_left):
    return -cards_left


def blind_values(position, payoff=winning):
    """The exact worth of each move, to a player who does not know the order of the stock."""
    rules, unseen = position.rules, tuple(sorted(map(rank_of, position.stock)))
    totals = {
        card: _total(rules, payoff, _ranks(position.after(card).columns), rank_of(card), unseen)
        for card in position.playable
    }
    if DRAW in legal_moves(position):
        totals[DRAW] = _total_by_drawing(rules, payoff, _ranks(position.columns), unseen)
    return {move: Fraction(total, factorial(len(unseen))) for move, total in totals.items()}


def _ranks(columns):
    return tuple(tuple(map(rank_of, column)) for column in columns if column)


@lru_cache(2**18)
def _total(rules, payoff, columns, top, unseen):
    """The payoff of the best play, summed over every order of the stock."""
    totals = [
        _total(rules, payoff, (*columns[:at], column[:-1], *columns[at + 1 :]), column[-1], unseen)
        for at, column in enumerate(columns)
        if column and column[-1] in _PLAYS_ON[rules, top]
    ]
    return max([*totals, _total_by_drawing(rules, payoff, columns, unseen)])


@lru_cache(2**18)
def _total_by_drawing(rules, payoff, columns, unseen):
    if not unseen:
        return payoff(sum(map(len, columns)))
    return sum(
        _total(rules, payoff, columns, drawn, unseen[:at] + unseen[at + 1 :])
        for at, drawn in enumerate(unseen)
    )
