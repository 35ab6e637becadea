"""Small positions, and searches too plain to be wrong, to hold the compiled ones against."""

import random
from fractions import Fraction
from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from game.engine.cards import DECK, rank_of
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from game.solver.coach import play_out

_cached_playout = cache(play_out)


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

    @cache
    def value(columns, waste, unseen):
        moves = values(Position(position.rules, columns, waste, unseen))
        return max(moves.values(), default=payoff(sum(map(len, columns))))

    def value_of(here):
        # One suit for all, so that equal ranks share their work.
        unseen = tuple(sorted(card[0] + "C" for card in here.stock))
        return value(here.columns, here.waste[0] + "C", unseen)

    def values(here):
        worth = {card: value_of(here.after(card)) for card in here.playable}
        if DRAW in legal_moves(here):
            stock = here.stock
            turned = (stock[index:] + stock[:index] for index in range(len(stock)))
            draws = (Position(here.rules, here.columns, here.waste, order) for order in turned)
            worth[DRAW] = Fraction(sum(value_of(draw.after(DRAW)) for draw in draws), len(stock))
        return worth

    return values(position)
