"""Redis's bytes for each game of a history, and the time to answer /api/history/."""

import argparse
import random
import time
from dataclasses import replace
from datetime import date
from statistics import median
from typing import Final, cast

from django.conf import settings
from redis import Redis

from game.engine.deals import numbered_deck, secret_deck
from game.engine.history import History
from game.engine.position import DRAW, Status
from game.engine.rules import DAILY_RULES, Rules
from game.features.history import grades, handicap, model, packing, store
from game.features.history.grades import Grade, GradeBook, Mistake
from game.features.history.grading import MOST_MISTAKES_A_GAME
from game.features.history.model import Entry
from game.model.game import Game, pack_deck
from game.store import keys
from tests.support.client import Player
from tests.support.site import SECRET_KEY, Site
from tests.support.stored import id_of

SIZES: Final = (20, 100, 1000)


def played(history: History, chooser: random.Random) -> History:
    while (position := history.position).status is Status.PLAYING:
        history = history.after(chooser.choice(position.playable or (DRAW,)))
    return history


def new_entry(chooser: random.Random, *, largest: bool) -> Entry:
    """A numbered deal or, at the largest, a daily that was finished again with help."""
    number = chooser.randrange(1, 10**9)
    rules = chooser.choice(DAILY_RULES if largest else list(Rules))
    deck = secret_deck(chooser.randbytes(8)) if largest else numbered_deck(number)
    start, deal = History.dealt(deck, rules), None if largest else str(number)
    game = Game(id=chooser.randbytes(8).hex(), deck=pack_deck(deck), rules=rules, deal=deal)
    game.go_to(played(start, chooser))
    entry = model.entry_for(game, round(time.time() * 1000))
    if not largest:
        return entry
    return replace(entry, kind="daily", day=date(2030, 1, 1), line=played(start, chooser).line)


def give_history(redis: Redis, player_id: str, entries: list[Entry]) -> int:
    """Every game is graded, and each that counts has the most mistakes kept. Returns the bytes."""
    counted = {entry.game for entry in handicap.counted(entries)}
    mistakes = tuple(Mistake(after, None, 1) for after in range(MOST_MISTAKES_A_GAME))
    by_tag = {grades.tag_of(e): Grade(2, mistakes if e.game in counted else ()) for e in entries}
    own = [keys.of_player(player_id, part) for part in (store.ENTRIES_PART, store.GRADES_PART)]
    for entry in reversed(entries):
        redis.lpush(own[0], packing.pack(entry))
    redis.set(own[1], grades.pack(GradeBook(True, by_tag)))
    return sum(cast(int, redis.memory_usage(key, samples=0)) for key in own)


def median_ms(player: Player, path: str, requests: int) -> float:
    times = []
    for _ in range(requests):
        start = time.perf_counter()
        assert player.get(path).status == 200
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=20, help="for each time")
    requests, chooser = parser.parse_args().requests, random.Random(1)
    # For reading a player's id from their cookie.
    settings.configure(SECRET_KEY=SECRET_KEY)
    with Site() as site, Redis.from_url(site.redis_url, protocol=2) as redis:
        for name, largest in (("numbered deals", False), ("dailies finished twice", True)):
            entries = [new_entry(chooser, largest=largest) for _ in range(max(SIZES))]
            for size in SIZES:
                player = Player(site)
                used = give_history(redis, id_of(player), entries[:size])
                page, data = (
                    median_ms(player, p, requests) for p in ("/history/", "/api/history/")
                )
                print(
                    f"{size} {name}: {used / size:.0f} bytes a game; "
                    f"the page {page:.1f} ms, its JSON {data:.1f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    main()
