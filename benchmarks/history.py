"""What a long history costs beside a short one, and whether its download holds up a stranger."""

import argparse
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import Final, cast

from django.conf import settings
from msgspec.structs import replace

from benchmarks._players import any_card, played_out
from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.rules import Rules
from game.features.history import handicap, model
from game.features.history.grading import MOST_MISTAKES_A_GAME
from game.features.history.model import Entry, Mistake
from game.model.game import Game, pack_deck
from game.store import keys
from tests.features.history import games
from tests.support.client import Player
from tests.support.site import SECRET_KEY, Site
from tests.support.stored import id_of, redis_of

QUERIES: Final = ("", "?rules=strict&result=won")
SHORT_GAME: Final = games.played_out(
    History.dealt(numbered_deck(1), Rules.CLASSIC), games.only_draws
).moves


def graded_entries(count: int, chooser: random.Random) -> list[Entry]:
    """Oldest first. A hundred real games are repeated under new ids and numbers."""
    played = []
    for number in range(1, 101):
        deck, rules = numbered_deck(number), chooser.choice(list(Rules))
        game = Game(id="", deck=pack_deck(deck), rules=rules, deal=str(number))
        game.go_to(played_out(History.dealt(deck, rules), any_card, 0, chooser))
        played.append(model.entry_for(game, 0))
    mistakes = tuple(Mistake(after, None, 1.5) for after in range(MOST_MISTAKES_A_GAME))
    return [
        replace(
            chooser.choice(played),
            game=chooser.randbytes(8).hex(),
            deal=str(chooser.randrange(10**8, 10**9)),
            ended_ms=games.START_MS + at * 60_000,
            cost=2.5,
            mistakes=mistakes if count - at <= len(Rules) * handicap.COUNTED_GAMES else (),
        )
        for at in range(count)
    ]


def time_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def finish_ms(player: Player) -> float:
    """The last move of a game."""
    *moves, last = SHORT_GAME
    with player.socket() as socket:
        socket.do("new", rules="classic", deal="1")
        socket.move(*moves)
        return time_ms(partial(socket.move, last))


def read_ms(query: str, player: Player) -> float:
    return time_ms(partial(player.json, f"/api/history/{query}"))


def report_download(player: Player, stranger: Player) -> None:
    with stranger.socket() as socket, ThreadPoolExecutor() as pool:
        socket.do("new", rules="classic", deal="2")
        socket.move("draw")

        def move_ms() -> float:
            return time_ms(partial(socket.act, "undo" if socket.board["moves"] else "redo"))

        idle = [move_ms() for _ in range(200)]
        download, busy = pool.submit(time_ms, partial(player.get, "/api/export/")), []
        while not download.done():
            busy.append(move_ms())
    print(f"The longest history's download took {download.result():.0f} ms. A stranger's moves:")
    for name, times in (("before", idle), ("during", busy)):
        print(f"  {name}: median {median(times):.1f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[20, 300, 20_000])
    parser.add_argument("--requests", type=int, default=20, help="for each time")
    options, chooser = parser.parse_args(), random.Random(1)
    # For reading a player's id from their cookie.
    settings.configure(SECRET_KEY=SECRET_KEY, SESSION_COOKIE_NAME="golf_player")
    measures: dict[str, Callable[[Player], float]] = {
        f"/api/history/{query}": partial(read_ms, query) for query in QUERIES
    }
    measures["A finish"] = finish_ms
    with Site() as site, redis_of(site) as redis:
        players = {count: Player(site) for count in options.games}
        for count, player in players.items():
            games.give_history(player, graded_entries(count, chooser))
            own = redis.scan_iter(keys.of_player(id_of(player), "history*"))
            used = sum(cast(int, redis.memory_usage(key, samples=0)) for key in own)
            print(f"{count} games: {used / count:.0f} bytes a game", flush=True)
        for name, measure in measures.items():
            # In turns, so that a busy moment on the machine slows every size alike.
            turns = [list(map(measure, players.values())) for _ in range(options.requests)]
            medians = map(median, zip(*turns, strict=True))
            shown = (f"{ms:.1f} ms at {count}" for count, ms in zip(players, medians, strict=True))
            print(f"{name}: {', '.join(shown)}", flush=True)
        report_download(players[max(players)], Player(site))


if __name__ == "__main__":
    main()
