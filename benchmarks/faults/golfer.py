"""One player's visit: ordinary games, both dailies and a round, in a seeded order."""

import asyncio
import random
from collections import Counter

from benchmarks.faults.courier import Courier
from benchmarks.faults.expected import Expected, Game
from benchmarks.players.connection import Frame, command
from benchmarks.players.table import Table, board_of, require
from game.engine.history import FROM_STOCK
from game.engine.position import DRAW
from game.engine.rules import Rules

ORDINARY_GAMES = 4
HOLES = 3
RACE_CHANCE = 0.02
ABANDON_CHANCE = 0.005
# Relaxed three times in four: it is won more often, and wins are what streaks are made of.
RULES = (Rules.CLASSIC, *[Rules.RELAXED] * 3)


class Golfer:
    def __init__(self, url: str, seed: str, tally: Counter[str]) -> None:
        # Apart, so that the timing of mishaps cannot change the play.
        self.generator = random.Random(seed)
        self.courier = Courier(url, random.Random(f"{seed} mishaps"), tally)
        self.tally = tally
        self.expected = Expected()
        self.games: list[Game] = []
        self.current: Game | None = None
        self.round = ""
        self.strokes: list[int] = []

    async def start_round(self) -> str:
        rules = self.generator.choice(RULES)
        reply = await self._scorecard(command("round", rules=rules, holes=HOLES))
        return str(reply["round"])

    async def visit(self, code: str) -> None:
        self.round = code
        await self._scorecard(command("join", round=code))
        plan = [*["ordinary"] * ORDINARY_GAMES, *["hole"] * HOLES, *Rules]
        self.generator.shuffle(plan)
        for item in plan:
            if item == "ordinary":
                await self._play_ordinary()
            elif item == "hole":
                await self._play_hole()
            else:
                await self._play(await self._begin("daily", command("daily", rules=item)))
        self.courier.leave()

    async def _play_ordinary(self) -> None:
        rules, deal = self.generator.choice(RULES), str(self.generator.randrange(1, 10**20))
        game = await self._begin("ordinary", command("new", rules=rules, deal=deal))
        if self.current:
            self.expected.note_replaced(self.current)
        self.current = game
        await self._play(game)

    async def _play_hole(self) -> None:
        game = await self._begin("hole", command("tee", round=self.round))
        await self._play(game)
        await self._scorecard(game.table.command("hand_in"))
        self.strokes.append(game.table.history.position.strokes)

    async def _scorecard(self, frame: Frame) -> Frame:
        reply = await self.courier.deliver(frame)
        require(reply["type"], "scorecard", f"The type of {reply}")
        return reply

    async def _begin(self, kind: str, frame: Frame) -> Game:
        game = Game(Table(board_of(await self.courier.deliver(frame))), kind)
        self.games.append(game)
        self.tally[f"{kind} games"] += 1
        return game

    async def _play(self, game: Game) -> None:
        while (action := self._choose(game)) is not None:
            table = game.table
            can_race = action in table.history.position.playable and table.history.position.stock
            if can_race and self.generator.random() < RACE_CHANCE:
                action, board = await self._race(table, action)
            else:
                board = _current_board(await self.courier.deliver(table.command(action)))
            stock = len(table.history.position.stock)
            table.confirm(action, board)
            game.clean &= len(table.history.position.stock) <= stock
            self.expected.note_change(game, board["elapsed_ms"])
            self.tally["moves"] += 1

    def _choose(self, game: Game) -> str | None:
        table, roll = game.table, self.generator.random()
        history = table.history
        can_undo = bool(history.played) and not (
            game.kind == "hole" and history.played.endswith(FROM_STOCK)
        )
        if table.is_over:
            return "undo" if can_undo and roll < 0.3 else None
        if roll < ABANDON_CHANCE:
            return None
        if roll < 0.01 and history.played and game.kind != "hole":
            return "restart"
        if roll < 0.04 and can_undo:
            return "undo"
        if roll < 0.5 and history.line != history.played:
            return "redo"
        return table.sensible_move(self.generator)

    async def _race(self, table: Table, card: str) -> tuple[str, Frame]:
        """One tab plays while the other draws, on the same version. Only one may take effect."""
        replies = await asyncio.gather(
            self.courier.ask(table.command(card), 0), self.courier.ask(table.command(DRAW), 1)
        )
        require(sorted(reply["type"] for reply in replies), ["board", "error"], "A race")
        self.tally["races between tabs"] += 1
        winner = 0 if replies[0]["type"] == "board" else 1
        return (card, DRAW)[winner], _current_board(replies[1 - winner])


def _current_board(reply: Frame) -> Frame:
    """A repeated move is answered with the current board, in a reply or in an error."""
    if reply.get("code") == "stale_version":
        return dict(reply["board"])
    return board_of(reply)
