"""Whether memory stays flat as players come and go."""

import asyncio

from benchmarks.load.bots import cpu_seconds
from benchmarks.players.connection import Connection, command, new_cookie
from benchmarks.players.replay import board_of
from tests.support.site import Site

PLAYERS = 500
WAVES = 20
AT_ONCE = 20


async def measure(site: Site) -> None:
    worker = site.workers()[0]
    before = cpu_seconds(worker)
    cookies = [new_cookie(site.url) for _ in range(PLAYERS)]
    page = (cpu_seconds(worker) - before) / PLAYERS
    door = asyncio.Semaphore(AT_ONCE)

    async def return_to_game(cookie: str) -> Connection:
        async with door:
            connection = await Connection.open(site.url, cookie)
            board_of(await connection.ask(command("open")))
            return connection

    memory, before = [], cpu_seconds(worker)
    for _ in range(WAVES):
        connections = await asyncio.gather(*map(return_to_game, cookies))
        memory.append(worker.memory_info().rss / 1e6)
        for connection in connections:
            connection.drop()
    visit = (cpu_seconds(worker) - before) / PLAYERS / WAVES
    print(f"{PLAYERS} players connect and vanish {WAVES} times")
    print(f"  memory: {memory[1]:.0f} MB in the second wave, {memory[-1]:.0f} MB in the last")
    print(f"  CPU: {page * 1e3:.1f} ms for the board's page, {visit * 1e3:.1f} ms for a connection")
