"""After the run, compare everything that the server holds with the players' own replays."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import asdict
from datetime import date

from benchmarks.faults.expected import Card, Finish
from benchmarks.faults.player import HOLES, Player
from benchmarks.players.connection import Frame, command
from benchmarks.players.replay import board_of, require
from game.engine.rules import DAILY_RULES, Rules

PLAYERS_AT_ONCE = 8
# A computer whose worker was killed plays its holes again when the scorecard is next opened.
COMPUTER_SECONDS = 60
WORST_CLUB_DAY = 10


class Audit:
    def __init__(self, everyone: list[Player], day: date, tally: Counter[str]) -> None:
        self.everyone, self.day, self.tally = everyone, day, tally
        self.club_sizes = Counter(player.club for player in everyone)
        self.cards: dict[str, list[Card]] = defaultdict(list)
        self.rankings: dict[tuple[Rules, str], list[Finish]] = defaultdict(list)
        for player in everyone:
            for card in player.cards:
                self.cards[card.code].append(card)
            for board, finish in player.expected.finishes.items():
                self.rankings[board].append(finish)
        for ranking in self.rankings.values():
            ranking.sort()

    async def run(self) -> None:
        """Raises the first difference of every player who has one."""
        turns, failures = asyncio.Semaphore(PLAYERS_AT_ONCE), []

        async def check(player: Player) -> None:
            async with turns:
                try:
                    await self._check(player)
                except AssertionError as failure:
                    failure.add_note(f"Player {player.seed}")
                    failures.append(failure)
                player.client.leave()

        await asyncio.gather(*map(check, self.everyone))
        if failures:
            raise ExceptionGroup("The site differs from the replay", failures)

    async def _check(self, player: Player) -> None:
        await _check_games(player)
        await _check_statistics(player)
        wins = [await self._check_scorecard(player, card) for card in player.cards]
        await _check_download(player, set(filter(None, wins)))
        await self._check_club(player)
        for rules in DAILY_RULES:
            await self._check_leaderboards(player, rules)

    async def _check_scorecard(self, player: Player, card: Card) -> str | None:
        """Returns the computer that the player has beaten for the ladder, if any."""
        reply = await _final_scorecard(player, card)
        rows, what = reply["players"], f"Round {card.code}"
        (own,) = (row for row in rows if row["you"])
        require(own["strokes"], card.strokes, f"{what}'s own strokes")
        people = sorted(row["strokes"] for row in rows if not row["computer"])
        require(people, sorted(each.strokes for each in self.cards[card.code]), f"{what}'s people")
        placed = [row for row in rows if reply["match"] or not row["computer"]]
        nets = [sum(row["strokes"]) - row["allowance"] for row in placed]
        places = [1 + sum(other < net for other in nets) for net in nets]
        require([row["place"] for row in placed], places, f"{what}'s places")
        if not reply["match"]:
            return None
        (other,) = (row for row in rows if not row["you"])
        require(len(other["strokes"]), HOLES, f"{what}'s opponent's holes")
        if not other["computer"]:
            self.tally["matches between people"] += card is self.cards[card.code][0]
            return None
        self.tally["matches against a computer"] += 1
        seen = card.computer_strokes
        require(other["strokes"][: len(seen)], seen, f"{what}'s computer")
        return other["computer"] if other["place"] == 2 and not own["allowance"] else None

    async def _check_club(self, player: Player) -> None:
        week = (await player.client.get(f"/api/club/{player.club}/"))["week"]
        for rules in DAILY_RULES:
            strokes = player.expected.clean_strokes.get(rules)
            day_score = None if strokes is None else min(strokes, WORST_CLUB_DAY)
            own = [row["strokes"][self.day.weekday()] for row in week[rules] if row["you"]]
            expected = self.club_sizes[player.club], [day_score]
            require((len(week[rules]), own), expected, f"A club's {rules} week")

    async def _check_leaderboards(self, player: Player, rules: Rules) -> None:
        standing = await player.client.get(f"/api/daily/{self.day}/{rules}/")
        for board in ("clean", "open"):
            finish = player.expected.finishes.get((rules, board))
            ranking, what = self.rankings[rules, board], f"The {rules} {board} board"
            rows = [(row, Finish(row["cards_left"], -row["score"])) for row in standing[board]]
            require([shown for row, shown in rows if row["you"]], [finish] if finish else [], what)
            for row, shown in rows:
                require([shown], ranking[row["rank"] - 1 : row["rank"]], f"{what} at {row['rank']}")
            bars = sum(bar[board] for bar in standing["histogram"])
            require(bars, len(ranking), f"{what}'s bars")
        require(standing["players"], len(self.rankings[rules, "open"]), f"The {rules} players")


async def _check_games(player: Player) -> None:
    ask = player.client.ask
    for game in player.games:
        game.replay.check(board_of(await ask(command("open", game=game.replay.game))))
    if player.current:
        player.current.replay.check(board_of(await ask(command("open"))))


async def _check_statistics(player: Player) -> None:
    stats = await player.client.get("/api/stats/")
    for rules in Rules:
        expected = asdict(player.expected.stats[rules])
        require({name: stats[rules][name] for name in expected}, expected, f"{rules} statistics")


async def _check_download(player: Player, beaten: set[str]) -> None:
    """The history is read from here, because asking for it directly would start the grading."""
    download = await player.client.get("/api/export/")
    listed = Counter((each["game"], each["won"]) for each in download["history"])
    expected = Counter(player.history)
    require(list(listed - expected), list(expected - listed), "Where two histories differ")
    rounds = sorted((each["round"], each["strokes"]) for each in download["rounds"])
    require(rounds, sorted((card.code, card.strokes) for card in player.cards), "A player's rounds")
    ladder = set(download["ladder"]["beaten"])
    require(ladder, beaten | player.expected.imported_ladder, "A ladder")


async def _final_scorecard(player: Player, card: Card) -> Frame:
    for _ in range(COMPUTER_SECONDS * 10):
        if (await player.client.ask(command("join", round=card.code)))["final"]:
            # Again, since a join reports a win only if the result was final before it.
            return await player.client.ask(command("join", round=card.code))
        await asyncio.sleep(0.1)
    raise AssertionError(f"The result of round {card.code} never became final")
