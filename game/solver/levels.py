"""The level of a deal, and the search for a deal of a level."""

from collections.abc import Sequence

from game.engine.cards import DECK
from game.engine.deals import Deck, numbered_deck
from game.engine.levels import CASUAL_WIN_RATES, Level
from game.engine.position import DRAW, Position, Status
from game.engine.rules import Rules
from game.solver import casual
from game.solver.answers import Playout
from game.solver.coach import play_out
from game.solver.hindsight import best, winning_line


def level_of(start: Position) -> Level | None:
    """The level of a deal before its first move. Most deals have none."""
    deck = _deck_of(start)
    return next((level for level in Level if _has_level(deck, start.rules, level)), None)


def find_deal(rules: Rules, level: Level, candidates: Sequence[int]) -> int | None:
    """The first of these deal numbers that has the level."""
    return next((n for n in candidates if _has_level(numbered_deck(n), rules, level)), None)


def hard_step(position: Position) -> Position | None:
    """One short part of the test for Hard, which as a whole would hold up hints.

    Start with the deal, and pass each result back in. A won position means that the deal is Hard,
    and None that it is not. Each step plays one of the coach's runs.
    """
    if not position.moves and not _casual_rate_fits(_deck_of(position), position.rules, Level.HARD):
        return None
    if _is_lost(position):
        return None
    while not position.playable:
        position = position.after(DRAW)
    stock = position.stock
    return play_out(position, give_up=lambda at: at.stock != stock).end


def find_daily(
    rules: Rules, level: Level, decks: Sequence[Deck]
) -> tuple[int, Playout, int] | None:
    """The first deck of the level that the coach clears.

    Returns its index, the coach's game and the best possible score.
    """
    for index, deck in enumerate(decks):
        if _casual_rate_fits(deck, rules, level) and (playout := _coach_win(deck, rules)):
            return index, playout, best(Position.dealt(deck, rules)).score or playout.end.score
    return None


def _deck_of(start: Position) -> Deck:
    if start.cards_left + len(start.stock) + 1 != len(DECK):
        raise ValueError("Only a whole deal has a level.")
    rows = zip(*start.columns, strict=True)
    return (*(card for row in rows for card in row), start.waste, *start.stock)


def _has_level(deck: Deck, rules: Rules, level: Level) -> bool:
    # The casual player's own wins prove that an Easy or Medium deal can be won.
    return _casual_rate_fits(deck, rules, level) and (
        level is not Level.HARD or _coach_win(deck, rules) is not None
    )


def _casual_rate_fits(deck: Deck, rules: Rules, level: Level) -> bool:
    return casual.wins_between(deck, rules, *CASUAL_WIN_RATES[level])


def _coach_win(deck: Deck, rules: Rules) -> Playout | None:
    """Hindsight only stops a lost game early. It has no say in the coach's moves."""
    start = Position.dealt(deck, rules)
    if _is_lost(start):
        return None
    playout = play_out(start, give_up=_is_lost)
    return playout if playout.end.status is Status.WON else None


def _is_lost(position: Position) -> bool:
    return winning_line(position) is None
