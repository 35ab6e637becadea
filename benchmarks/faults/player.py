"""One visit: ordinary and offline games, both dailies, a round, a club and a merge, shuffled."""

import asyncio
import random
from collections import Counter

from benchmarks.faults.client import FlakyClient
from benchmarks.faults.expected import Expected, Game
from benchmarks.players.connection import Frame, command
from benchmarks.players.replay import Replay, board_of, require
from game.engine.history import FROM_STOCK
from game.engine.position import DRAW
from game.engine.rules import DAILY_RULES, Rules

ORDINARY_GAMES = 4
OFFLINE_SPELLS = 2
MOST_GAMES_A_SPELL = 3
HOLES = 3
RACE_CHANCE = 0.02
ABANDON_CHANCE = 0.005
# Mostly Relaxed: it is won more often, and wins are what streaks are made of.
RULES = (Rules.CLASSIC, Rules.STRICT, *[Rules.RELAXED] * 4)


class Player:
    def __init__(self, url: str, seed: str, tally: Counter[str]) -> None:
        # Apart, so that the timing of mishaps cannot change the play.
        self.generator = random.Random(seed)
        self.client = FlakyClient(url, random.Random(f"{seed} mishaps"), tally)
        self.tally = tally
        self.expected = Expected()
        self.games: list[Game] = []
        self.current: Game | None = None
        self.round = self.club = ""
        self.strokes: list[int] = []

    async def start_round(self) -> str:
        rules = self.generator.choice(RULES)
        reply = await self._scorecard(command("round", rules=rules, holes=HOLES))
        return str(reply["round"])

    async def start_club(self) -> str:
        self.tally["clubs"] += 1
        return str((await self._deliver(command("club", name="Fault Line"), "clubhouse"))["club"])

    async def visit(self, round_code: str, club: str) -> None:
        self.round, self.club = round_code, club
        await self._scorecard(command("join", round=round_code))
        await self._deliver(command("join_club", club=club), "clubhouse")
        plan = ["ordinary"] * ORDINARY_GAMES + ["offline"] * OFFLINE_SPELLS + ["hole"] * HOLES
        plan += [*DAILY_RULES, "merge"]
        self.generator.shuffle(plan)
        for item in plan:
            if item == "ordinary":
                await self._play_ordinary()
            elif item == "offline":
                await self._play_offline()
            elif item == "merge":
                await self.client.merge_into_new_player()
            elif item == "hole":
                await self._play_hole()
            else:
                await self._play(await self._begin("daily", command("daily", rules=item)))
        self.client.leave()

    async def _play_ordinary(self) -> None:
        game = await self._begin("ordinary", command("new", **self._choose_deal()))
        self._make_current(game)
        await self._play(game)

    async def _play_offline(self) -> None:
        """Go on with the current game, then deal and play some more, and sync them all at once."""
        entries = [self._play_unseen(self.current)] if self.current else []
        for _ in range(self.generator.randint(1, MOST_GAMES_A_SPELL)):
            game_id = f"o-{self.generator.getrandbits(64):016x}"
            game = Game(Replay({"game": game_id, **self._choose_deal()}), "ordinary")
            replaces = self.current and self.current.replay.game
            self._make_current(game)
            self.games.append(game)
            self.tally["offline games"] += 1
            entries.append({**self._play_unseen(game), "replaces": replaces})
        reply = await self._deliver(command("sync", device="phone", games=entries), "synced")
        outcomes = [(each["outcome"], each.get("set_aside")) for each in reply["results"]]
        require(outcomes, [("stored", None)] * len(entries), "A sync")

    def _play_unseen(self, game: Game) -> Frame:
        replay, steps = game.replay, ""
        entry = {"game": replay.game, "rules": replay.rules, "deal": replay.deal}
        confirmed = {
            "version": replay.version,
            "line": replay.history.line,
            "moves": replay.history.position.moves,
        }
        while (action := self._choose(game)) is not None:
            steps += replay.take(action)
            self.expected.note_change(game, None)
            self.tally["moves"] += 1
        return {**entry, **confirmed, "steps": steps}

    def _choose_deal(self) -> Frame:
        deal = str(self.generator.randrange(1, 10**20))
        return {"rules": self.generator.choice(RULES), "deal": deal}

    def _make_current(self, game: Game) -> None:
        if self.current:
            self.expected.note_replaced(self.current)
        self.current = game

    async def _play_hole(self) -> None:
        game = await self._begin("hole", command("tee", round=self.round))
        await self._play(game)
        await self._scorecard(game.replay.command("hand_in"))
        game.in_history = True
        game.was_won = not game.replay.history.position.cards_left
        self.strokes.append(game.replay.history.position.strokes)

    async def _scorecard(self, frame: Frame) -> Frame:
        return await self._deliver(frame, "scorecard")

    async def _deliver(self, frame: Frame, reply_type: str) -> Frame:
        reply = await self.client.deliver(frame)
        require(reply["type"], reply_type, f"The type of {reply}")
        return reply

    async def _begin(self, kind: str, frame: Frame) -> Game:
        game = Game(Replay(board_of(await self.client.deliver(frame))), kind)
        self.games.append(game)
        self.tally[f"{kind} games"] += 1
        return game

    async def _play(self, game: Game) -> None:
        while (action := self._choose(game)) is not None:
            replay = game.replay
            can_race = action in replay.history.position.playable and replay.history.position.stock
            if can_race and self.generator.random() < RACE_CHANCE:
                action, board = await self._race(replay, action)
            else:
                board = _current_board(await self.client.deliver(replay.command(action)))
            stock = len(replay.history.position.stock)
            replay.confirm(action, board)
            game.clean &= len(replay.history.position.stock) <= stock
            self.expected.note_change(game, board["elapsed_ms"])
            self.tally["moves"] += 1

    def _choose(self, game: Game) -> str | None:
        replay, roll = game.replay, self.generator.random()
        history = replay.history
        can_undo = bool(history.played) and not (
            game.kind == "hole" and history.played.endswith(FROM_STOCK)
        )
        if replay.is_over:
            return "undo" if can_undo and roll < 0.3 else None
        if roll < ABANDON_CHANCE:
            return None
        if roll < 0.01 and history.played and game.kind != "hole":
            return "restart"
        if roll < 0.04 and can_undo:
            return "undo"
        if roll < 0.5 and history.line != history.played:
            return "redo"
        return replay.sensible_move(self.generator)

    async def _race(self, replay: Replay, card: str) -> tuple[str, Frame]:
        """One tab plays while the other draws, on the same version. Only one may take effect."""
        replies = await asyncio.gather(
            self.client.ask(replay.command(card), 0), self.client.ask(replay.command(DRAW), 1)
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
