"""Players who have a rank in the daily and watch it, and how far behind that rank is."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime
from functools import partial

import msgspec

from benchmarks.load.bots import Bot
from benchmarks.players.connection import command
from benchmarks.players.replay import require
from game.engine.rules import Rules
from game.features.daily.leaderboards import Leaderboards
from game.features.daily.model import DayEntry
from game.features.daily.store import calendar_key, entry_field
from game.model.result import Result
from game.store import codec
from game.store.client import RedisClient

AT_ONCE = 50
CATCH_UP_SECONDS = 30


class _Rank(msgspec.Struct):
    rank: int
    of: int


class _You(msgspec.Struct):
    open: _Rank | None


class _Standing(msgspec.Struct):
    you: _You


class _Standings(msgspec.Struct, tag="standings"):
    deals: dict[Rules, _Standing]


class _Ranks(msgspec.Struct, tag="ranks"):
    deals: dict[Rules, _You]


_PUSHES = msgspec.json.Decoder(_Standings | _Ranks)


class Watchers:
    """A rank says how many results it is out of, which tells the results that it has missed."""

    def __init__(self) -> None:
        self._ranks: dict[Bot, tuple[Rules, _Rank]] = {}
        self._results: Counter[Rules] = Counter()
        # When each result was confirmed to its player, by ruleset and number.
        self._finished_at: dict[Rules, dict[int, float]] = defaultdict(dict)
        self._lags: list[float] = []
        self.pushes = 0

    async def give_results(self, redis_url: str, bots: list[Bot], generator: random.Random) -> None:
        """Made-up results, written straight to Redis: playing them would take minutes."""
        redis, day = RedisClient([redis_url]), datetime.now(UTC).date()

        async def give(bot: Bot) -> None:
            rules, left = bot.replay.rules, max(0, generator.randint(-8, 20))
            score = generator.randrange(400, 1200, 5) - 10 * left
            result = Result(left, score, generator.randrange(20_000, 900_000), (2,) * 17)
            entry = DayEntry(date=day, rules=rules, ranked=True, counted_in=0, best=result)
            entry.best_clean = entry.best_in_time = result
            field = calendar_key(bot.player_id), entry_field(day, rules)
            await redis.call("HSET", *field, codec.encode(entry))
            await Leaderboards(redis, day, rules).post(bot.player_id, result, 0, clean=True)
            self._results[rules] += 1

        await asyncio.gather(*map(give, bots))
        await redis.close()

    async def start(self, bots: list[Bot]) -> None:
        async def watch(bot: Bot) -> None:
            reply = await bot.connection.ask(command("watch"))
            rank = reply["deals"][bot.replay.rules]["you"]["open"]
            self._ranks[bot] = bot.replay.rules, msgspec.convert(rank, _Rank)
            bot.connection.on_push = partial(self._on_push, bot)

        for at in range(0, len(bots), AT_ONCE):
            await asyncio.gather(*map(watch, bots[at : at + AT_ONCE]))

    def note_result(self, rules: Rules) -> None:
        self._results[rules] += 1
        self._finished_at[rules][self._results[rules]] = time.perf_counter()

    def take_lags(self) -> list[float]:
        """Seconds from each result to each rank that counts it, or until now if none does yet."""
        for rules, rank in self._ranks.values():
            self._note_lags(rules, rank.of, self._results[rules])
        lags, self._lags = self._lags, []
        return lags

    async def check_ranks(self) -> None:
        """Once the results have stopped, each rank must count them all, and no two be equal."""
        ranks = self._ranks.values()
        for _ in range(CATCH_UP_SECONDS):
            if any(own.of < self._results[rules] for rules, own in ranks):
                await asyncio.sleep(1)
        require({(rules, own.of) for rules, own in ranks}, set(self._results.items()), "Ranks")
        require(len({(rules, own.rank) for rules, own in ranks}), len(ranks), "Different ranks")

    def _on_push(self, bot: Bot, text: bytes) -> None:
        rules, old = self._ranks[bot]
        deal = _PUSHES.decode(text).deals[rules]
        new = (deal.you if isinstance(deal, _Standing) else deal).open
        assert new
        self._note_lags(rules, old.of, new.of)
        self._ranks[bot] = rules, new
        self.pushes += 1

    def _note_lags(self, rules: Rules, counted: int, results: int) -> None:
        now, finished_at = time.perf_counter(), self._finished_at[rules]
        self._lags += [now - finished_at.get(n + 1, now) for n in range(counted, results)]
