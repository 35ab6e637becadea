"""What games and players cost in Redis."""

import asyncio
import random
import re
from collections import defaultdict
from statistics import mean
from typing import Any

from benchmarks.load.bots import Bot, cpu_seconds, dismiss, gather_bots
from benchmarks.players.connection import command
from benchmarks.players.replay import Replay, board_of
from golfsite.external.nodes import connect
from tests.support.site import Site

PLAYERS = 200
ORDINARY_GAMES = 5


async def _a_day_of_play(bot: Bot) -> int:
    moves = 0
    for _ in range(ORDINARY_GAMES):
        await bot.deal()
        await bot.finish()
        moves += bot.replay.version
    reply = await bot.connection.ask(command("daily", rules="classic"))
    bot.replay = Replay(board_of(reply))
    await bot.finish()
    return moves + bot.replay.version


async def measure(site: Site, generator: random.Random) -> None:
    client: Any = connect(site.redis_url)
    server = site.redis_process()
    assert server is not None
    client.config_set("auto-aof-rewrite-percentage", 0)
    bots = await gather_bots(site.url, PLAYERS, generator)
    logged, cpu = client.info()["aof_current_size"], cpu_seconds(server)
    moves = sum(await asyncio.gather(*map(_a_day_of_play, bots)))
    logged, cpu = client.info()["aof_current_size"] - logged, cpu_seconds(server) - cpu
    dismiss(bots)

    sizes: dict[str, list[int]] = defaultdict(list)
    for key in client.scan_iter("golf:{[pd]:*", count=1000):
        kind = re.sub(r"^golf:\{(\w):.*\}:([a-z]+).*", r"\1:\2", key.decode())
        sizes[kind].append(client.memory_usage(key, samples=0) or 0)
    client.close()
    print(f"Redis after {PLAYERS} players each finish {ORDINARY_GAMES} games and a daily (bytes)")
    print(f"  {'key (p: player, d: day)':<24}{'each':>8}{'a player':>10}")
    for kind, values in sorted(sizes.items(), reverse=True):
        print(f"  {kind:<24}{mean(values):8,.0f}{sum(values) / PLAYERS:10,.0f}")
    print(f"  {'all':<32}{sum(map(sum, sizes.values())) / PLAYERS:10,.0f}")
    print(f"  {moves / PLAYERS / (ORDINARY_GAMES + 1):.0f} moves a game")
    print(
        f"  a move adds {logged / moves:.0f} bytes to the log, in {cpu / moves * 1e6:.0f} µs of CPU"
    )
