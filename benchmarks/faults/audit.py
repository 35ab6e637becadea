"""After the run, compare everything that the server holds with the players' own replays."""

import asyncio
from dataclasses import asdict
from datetime import date
from functools import partial

from benchmarks.faults.client import persist
from benchmarks.faults.expected import Finish
from benchmarks.faults.player import Player
from benchmarks.players.connection import Frame, command, get_json
from benchmarks.players.replay import board_of, require
from game.engine.rules import DAILY_RULES, Rules

# What a crash left in an outbox is delivered as its player reconnects, and the leaderboards
# are cached for a moment.
SETTLE_ATTEMPTS = 20
WORST_CLUB_DAY = 10


async def audit(groups: list[list[Player]], day: date) -> None:
    everyone = [player for group in groups for player in group]
    for player in everyone:
        await _check_games(player)
        await _check_statistics(player)
        await _check_history(player)
        player.client.leave()
    for attempts_left in reversed(range(SETTLE_ATTEMPTS)):
        try:
            for group in groups:
                await _check_scorecards(group)
                await _check_club(group, day)
            for rules in DAILY_RULES:
                await _check_leaderboards(everyone, day, rules)
            return
        except AssertionError:
            if not attempts_left:
                raise
            await asyncio.sleep(0.5)


async def _get(player: Player, path: str) -> Frame:
    return await persist(partial(get_json, player.client.url + path, player.client.cookie))


async def _check_games(player: Player) -> None:
    ask = player.client.ask
    for game in player.games:
        game.replay.check(board_of(await ask(command("open", game=game.replay.game))))
    if player.current:
        player.current.replay.check(board_of(await ask(command("open"))))


async def _check_statistics(player: Player) -> None:
    stats = await _get(player, "/api/stats/")
    for rules in Rules:
        expected = asdict(player.expected.stats[rules])
        require({name: stats[rules][name] for name in expected}, expected, f"{rules} statistics")


async def _check_history(player: Player) -> None:
    """From the download, because asking for the history itself would start the grading."""
    listed = (await _get(player, "/api/export/"))["history"]
    expected = [(game.replay.game, game.was_won) for game in player.games if game.in_history]
    require(sorted((each["game"], each["won"]) for each in listed), sorted(expected), "A history")


async def _check_scorecards(group: list[Player]) -> None:
    for player in group:
        card = await player.client.ask(command("join", round=player.round))
        player.client.leave()
        players = card["players"]
        require([row["strokes"] for row in players if row["you"]], [player.strokes], "Own strokes")
        everyone = sorted(other.strokes for other in group)
        require(sorted(row["strokes"] for row in players), everyone, "A scorecard")


async def _check_club(group: list[Player], day: date) -> None:
    for player in group:
        week = (await _get(player, f"/api/club/{player.club}/"))["week"]
        for rules in DAILY_RULES:
            strokes = player.expected.clean_strokes.get(rules)
            expected = None if strokes is None else min(strokes, WORST_CLUB_DAY)
            own = [row["strokes"][day.weekday()] for row in week[rules] if row["you"]]
            require((len(week[rules]), own), (len(group), [expected]), f"A club's {rules} week")


async def _check_leaderboards(everyone: list[Player], day: date, rules: Rules) -> None:
    standings = [await _get(player, f"/api/daily/{day}/{rules}/") for player in everyone]
    for board in ("clean", "open"):
        finishes = [player.expected.finishes.get((rules, board)) for player in everyone]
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
