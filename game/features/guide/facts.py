"""The guide's numbers and examples, worked out by the engine so that they cannot drift from it."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Final

from game.engine import deals, scoring
from game.engine.cards import Card
from game.engine.history import History
from game.engine.position import Position
from game.engine.rules import Rules
from game.features.clubs import model as clubs
from game.features.history import replay_store
from game.features.rounds import model as rounds
from game.model import lifetimes
from game.model.days import GRACE_HOURS

# Each opening was picked for the lesson in it.
FIRST_DEAL: Final = 87
CORNER_DEAL: Final = 1042
PUZZLE_DEAL: Final = 1256
SCORED_DEAL: Final = 4
# Cards left in the columns and in the stock, at the end of each hole of the worked scorecard.
EXAMPLE_HOLES: Final = ((6, 0), (3, 0), (0, 2), (9, 0), (4, 0), (1, 0), (12, 0), (0, 0), (7, 0))
SCORED_LINE: Final = "12d06622d302d435dd3d313dd5dd401506215dd4015d46d64"

# Percentages of deals, as measured in docs/performance.md. A test keeps the two the same.
WINNABLE: Final = {"classic": 45, "relaxed": 93, "strict": 25}
COACH_WINS: Final = {"classic": 24, "relaxed": 73, "strict": 11}


@dataclass(frozen=True)
class Play:
    card: Card
    points: int


@dataclass(frozen=True)
class Opening:
    """A numbered deal before its first move."""

    number: int
    position: Position

    @classmethod
    def of(cls, number: int, rules: Rules = Rules.CLASSIC) -> "Opening":
        return cls(number, Position.dealt(deals.numbered_deck(number), rules))

    @property
    def chains(self) -> list[list[Play]]:
        """The longest chain that each playable card starts, shortest first."""
        chains = (_longest_chain(self.position, card) for card in self.position.playable)
        return [
            [Play(card, scoring.card_points(place)) for place, card in enumerate(chain, 1)]
            for chain in sorted(chains, key=len)
        ]


def _longest_chain(position: Position, first: Card) -> list[Card]:
    after = position.after(first)
    rests = (_longest_chain(after, card) for card in after.playable)
    return [first, *max(rests, key=len, default=[])]


def example_win() -> History:
    deck = deals.numbered_deck(SCORED_DEAL)
    return History.replayed(deck, Rules.CLASSIC, SCORED_LINE, len(SCORED_LINE))


def _scorecard() -> dict[str, object]:
    holes = [(left, stock, left or -stock) for left, stock in EXAMPLE_HOLES]
    return {"holes": holes, "total": sum(strokes for _, _, strokes in holes)}


def _scored_game() -> dict[str, object]:
    game = example_win()
    lengths = [length for length in game.chains if length]
    points = list(map(scoring.chain_points, lengths))
    return {
        "number": SCORED_DEAL,
        "chains": list(zip(lengths, points, accumulate(points), strict=True)),
        "end": game.position,
        "bonus": scoring.win_bonus(len(game.position.stock)),
    }


@cache
def facts() -> dict[str, object]:
    """The template context of the guide and the FAQ."""
    first = Opening.of(FIRST_DEAL)
    chain_length = len(first.chains[-1])
    return {
        "first_points": scoring.FIRST_CARD_POINTS,
        "step_points": scoring.CHAIN_STEP_POINTS,
        "stock_points": scoring.STOCK_BONUS_POINTS,
        "par": scoring.PAR_STROKES,
        "par_for_nine": 9 * scoring.PAR_STROKES,
        "round_players": rounds.MOST_PLAYERS,
        "winnable": WINNABLE,
        "coach_wins": COACH_WINS,
        "grace_hours": GRACE_HOURS,
        "player_days": lifetimes.PLAYER.days,
        "login_years": lifetimes.PLAYER_WITH_LOGIN.days // 365,
        "unplayed_days": lifetimes.NEW_PLAYER.days,
        "leaderboard_days": lifetimes.LEADERBOARD.days,
        "round_days": lifetimes.ROUND.days,
        "replay_days": replay_store.LIFETIME.days,
        "club_days": clubs.LIFETIME.days,
        "transfer_minutes": lifetimes.TRANSFER.seconds // 60,
        "first": first,
        "chain_sum": " + ".join(str(play.points) for play in first.chains[-1]),
        "chain_points": scoring.chain_points(chain_length),
        "unchained_points": chain_length * scoring.chain_points(1),
        "corner_classic": Opening.of(CORNER_DEAL),
        "corner_relaxed": Opening.of(CORNER_DEAL, Rules.RELAXED),
        "puzzle": Opening.of(PUZZLE_DEAL),
        "scorecard": _scorecard(),
        "scored": _scored_game(),
    }
