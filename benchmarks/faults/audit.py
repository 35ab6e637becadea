"""After the storm, compare everything that the server holds with the players' own replays."""

import asyncio
from dataclasses import asdict
from functools import partial

from benchmarks.faults.courier import persist
from benchmarks.faults.expected import Finish
from benchmarks.faults.golfer import Golfer
from benchmarks.players.connection import Frame, command, get_json
from benchmarks.players.table import board_of, require
from game.engine.rules import Rules

# Results that a crash left unposted are posted as their player reconnects, and the leaderboards
# are cached for a moment.
SETTLE_ATTEMPTS = 20


async def audit(groups: list[list[Golfer]], day: str) -> None:
    everyone = [golfer for group in groups for golfer in group]
    for golfer in everyone:
        await _check_games(golfer)
        await _check_statistics(golfer)
        golfer.courier.leave()
    for attempts_left in reversed(range(SETTLE_ATTEMPTS)):
        try:
            for group in groups:
                await _check_scorecards(group)
            for rules in Rules:
                await _check_leaderboards(everyone, day, rules)
            return
        except AssertionError:
            if not attempts_left:
                raise
            await asyncio.sleep(0.5)


async def _get(golfer: Golfer, path: str) -> Frame:
    return await persist(partial(get_json, golfer.courier.url + path, golfer.courier.cookie))


async def _check_games(golfer: Golfer) -> None:
    ask = golfer.courier.ask
    for game in golfer.games:
        game.table.check(board_of(await ask(command("open", game=game.table.game))))
    if golfer.current:
        golfer.current.table.check(board_of(await ask(command("open"))))


async def _check_statistics(golfer: Golfer) -> None:
    stats = await _get(golfer, "/api/stats/")
    for rules in Rules:
        expected = asdict(golfer.expected.stats[rules])
        require({name: stats[rules][name] for name in expected}, expected, f"{rules} statistics")


async def _check_scorecards(group: list[Golfer]) -> None:
    for golfer in group:
        card = await golfer.courier.ask(command("join", round=golfer.round))
        golfer.courier.leave()
        players = card["players"]
        require([row["strokes"] for row in players if row["you"]], [golfer.strokes], "Own strokes")
        everyone = sorted(other.strokes for other in group)
        require(sorted(row["strokes"] for row in players), everyone, "A scorecard")


async def _check_leaderboards(everyone: list[Golfer], day: str, rules: Rules) -> None:
    standings = [await _get(golfer, f"/api/daily/{day}/{rules}/") for golfer in everyone]
    for board in ("clean", "open"):
        finishes = [golfer.expected.finishes.get((rules, board)) for golfer in everyone]
        ranking = sorted(filter(None, finishes))
        for finish, standing in zip(finishes, standings, strict=True):
            rows = [(row, Finish(row["cards_left"], -row["score"])) for row in standing[board]]
            what = f"The {rules} {board} board"
            require([shown for row, shown in rows if row["you"]], [finish] if finish else [], what)
            for row, shown in rows:
                require([shown], ranking[row["rank"] - 1 : row["rank"]], f"{what} at {row['rank']}")
            require(
                sum(bar[board] for bar in standing["histogram"]), len(ranking), f"{what}'s bars"
            )
            if board == "open":
                require(standing["players"], len(ranking), f"{what}'s players")
