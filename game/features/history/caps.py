"""Golf's caps: the handicap that earns strokes falls at once, and rises slowly."""

from functools import partial
from typing import ClassVar, Final

from msgspec import field

from game.engine.rules import Rules
from game.features.history import handicap
from game.features.history.model import Entry
from game.features.opponents import roster, strokes
from game.model.days import DAY_MS
from game.model.documents import Document, Part
from game.players.caller import Caller
from game.store import codec, keys
from game.store.transaction import Transaction

PART: Final = "history:lows"

# Strokes above the player's low. Half of a rise past the soft cap counts, and none past the hard.
SOFT_CAP: Final = 3
HARD_CAP: Final = 5
# Golf forgets a low after a year. Here it fades, so that one lucky spell is no lasting penalty.
FADE_A_DAY: Final = 0.25
# A low from one game is taken as this much higher, and one from a full set of games as it is.
_MARGIN_OF_ONE_GAME: Final = 24


class Low(Part):
    strokes: float
    uptime_ms: int

    def at(self, uptime_ms: int) -> float:
        return self.strokes + FADE_A_DAY * (max(0, uptime_ms - self.uptime_ms) // DAY_MS)


class Lows(Document, kw_only=True):
    """The lowest that each of a player's handicaps has been."""

    FORMAT: ClassVar[int] = 1

    by_rules: dict[Rules, Low] = field(default_factory=dict)


def low_of(games: list[Entry], uptime_ms: int) -> Low:
    """From the graded games of one handicap."""
    doubt = handicap.whole_games(games) ** -0.5 - handicap.COUNTED_GAMES**-0.5
    margin = _MARGIN_OF_ONE_GAME * max(0, doubt) / (1 - handicap.COUNTED_GAMES**-0.5)
    return Low(strokes=round(handicap.strokes(games) + margin, 1), uptime_ms=uptime_ms)


async def keep_lower(rules: Rules, low: Low, uptime_ms: int, tx: Transaction) -> Low:
    """Returns the lower of this and the stored one."""
    lows = await tx.find(Lows, tx.address(PART)) or Lows()
    stored = lows.by_rules.get(rules)
    if stored is None or low.at(uptime_ms) < stored.at(uptime_ms):
        lows.by_rules[rules] = low
        await tx.put(tx.address(PART), lows)
    return lows.by_rules[rules]


async def merge(caller: Caller, merged_id: str, uptime_ms: int) -> None:
    key = keys.of_player(merged_id, PART)
    lows = codec.decode_or_skip(Lows, await caller.services.redis.call("GET", key), key) or Lows()
    for rules, low in lows.by_rules.items():
        await caller.store.transact(partial(keep_lower, rules, low, uptime_ms))


def capped(games: list[Entry], low: float) -> float:
    """The handicap that earns strokes."""
    rules, value = games[0].rules, handicap.strokes(games)
    value = min(value, (value + low + SOFT_CAP) / 2, low + HARD_CAP)
    # A new player has no low to rise from, so their limit starts at a usual newcomer's handicap.
    # It ends a stroke a hole above the weakest opponent's.
    usual, most = strokes.assumed(None, rules), roster.OPPONENTS[0].handicap[rules] + handicap.HOLES
    settled = min(1, handicap.whole_games(games) / handicap.GAMES_TO_SETTLE)
    return round(min(value, usual + (most - usual) * settled), 1)
