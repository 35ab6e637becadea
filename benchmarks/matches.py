"""A crowd asks for a match within ten seconds, on two workers. Each must get exactly one."""

import argparse
import asyncio
import os
import random
import statistics
import time
from collections import Counter

import uvloop

from benchmarks.load.bots import cpu_seconds
from benchmarks.players.connection import Connection, Frame, command, get_json, new_cookie
from benchmarks.players.replay import require
from game.engine.rules import Rules
from golfsite.server.listener import raise_open_files_limit
from tests.support.site import Site

SECONDS = 10
ARRIVALS_AT_ONCE = 8
# One in this many acts as if the reply was lost, and sends the command again on another socket.
REPEATS_ONE_IN = 10


async def measure(site: Site, people: int, generator: random.Random) -> None:
    door = asyncio.Semaphore(ARRIVALS_AT_ONCE)

    async def arrive() -> tuple[str, Connection]:
        async with door:
            cookie = await asyncio.to_thread(new_cookie, site.url)
            return cookie, await Connection.open(site.url, cookie)

    async def ask(cookie: str, connection: Connection) -> tuple[Frame, float]:
        request = command("match", rules=generator.choice(list(Rules)))
        is_repeated = generator.randrange(REPEATS_ONE_IN) == 0
        await asyncio.sleep(generator.uniform(0, SECONDS))
        started = time.perf_counter()
        card = await connection.ask(request)
        waited = time.perf_counter() - started
        require(card.get("rules"), request["rules"], f"The rules of {card}")
        if is_repeated:
            again = await Connection.open(site.url, cookie)
            require((await again.ask(request))["round"], card["round"], "A repeat's match")
            again.drop()
        return card, waited

    crowd = await asyncio.gather(*(arrive() for _ in range(people)))
    before = [cpu_seconds(worker) for worker in site.workers()]
    answers = await asyncio.gather(*(ask(*each) for each in crowd))
    used = [cpu_seconds(each) - start for each, start in zip(site.workers(), before, strict=True)]

    told = Counter(card["round"] for card, _ in answers)
    for (cookie, connection), (card, _) in zip(crowd, answers, strict=True):
        connection.drop()
        own = await asyncio.to_thread(get_json, f"{site.url}/api/rounds/", cookie)
        require([each["round"] for each in own["rounds"]], [card["round"]], "A player's rounds")
        require(len(card["players"]), 2, "Seats filled")
        persons = sum(row["computer"] is None for row in card["players"])
        require(told[card["round"]], persons, "People told of one match")

    waits, sizes = sorted(waited for _, waited in answers), Counter(told.values())
    print(f"{people:,} people each got exactly one match")
    print(f"  {sizes[2]:,} between two people, {sizes[1]:,} against a computer")
    print(f"  wait: median {statistics.median(waits):.2f} s, longest {waits[-1]:.2f} s")
    print(f"  workers' CPU: {', '.join(f'{each:.1f} s' for each in used)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.matches", description=__doc__)
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    raise_open_files_limit()
    with Site(workers=2, env={"GOLF_LOG_LEVEL": "warning"}) as site:
        print(f"Load average {os.getloadavg()[0]:.1f}", flush=True)
        uvloop.run(measure(site, options.people, random.Random(options.seed)))


if __name__ == "__main__":
    main()
