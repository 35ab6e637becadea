"""One player: every kind of game, a club and a merge in a shuffled order, and then imports."""

import asyncio
import random
from collections import Counter
from copy import deepcopy

from benchmarks.faults.client import FlakyClient
from benchmarks.faults.expected import Card, Download, Expected, Game
from benchmarks.players.connection import Frame, command
from benchmarks.players.replay import Replay, board_of, require
from game.engine.history import FROM_STOCK
from game.engine.position import DRAW
from game.engine.rules import DAILY_RULES, Rules
from game.features.opponents.roster import OPPONENTS

ORDINARY_GAMES = 3
OFFLINE_SPELLS = 3
MOST_GAMES_A_SPELL = 3
HOLES = 3
RACE_CHANCE = 0.02
ABANDON_CHANCE = 0.005
# The coach is the guest of a round with no other computer, and takes a second of CPU for a hole.
COACH_CHANCE = 0.05
# Mostly Relaxed: it is won more often, and wins are what streaks are made of.
RULES = (Rules.CLASSIC, Rules.STRICT, *[Rules.RELAXED] * 4)


class Player:
    def __init__(self, url: str, seed: str, tally: Counter[str]) -> None:
        self.seed = seed
        # Apart, so that the timing of mishaps cannot change the play.
        self.generator = random.Random(seed)
        self.client = FlakyClient(url, random.Random(f"{seed} mishaps"), tally)
        self.tally = tally
        self.expected = Expected()
        self.games: list[Game] = []
        self.current: Game | None = None
        self.club = ""
        self.cards: list[Card] = []

    @property
    def history(self) -> set[tuple[str, bool]]:
        """Each game's id, and whether it was won."""
        own = {(game.replay.game, game.was_won) for game in self.games if game.in_history}
        return own | self.expected.imported_history

    async def start_round(self, players: int) -> str:
        rules = self.generator.choice(RULES)
        opponents = [] if self.generator.random() < COACH_CHANCE else [OPPONENTS[1].id]
        frame = command("round", rules=rules, holes=HOLES, players=players, opponents=opponents)
        return str((await self._scorecard(frame))["round"])

    async def start_club(self) -> str:
        self.tally["clubs"] += 1
        return str((await self._deliver(command("club", name="Fault Line"), "clubhouse"))["club"])

    async def visit(self, round_code: str, club: str) -> None:
        self.club = club
        for frame in (
            command("match", rules=Rules.RELAXED),
            # The weakest, and without strokes, so that some players climb the ladder.
            command("match", rules=Rules.RELAXED, opponent=OPPONENTS[0].id, handicaps=False),
            command("join", round=round_code),
        ):
            self.cards.append(Card((await self._scorecard(frame))["round"]))
        await self._deliver(command("join_club", club=club), "clubhouse")
        plan: list[str | Card] = [*DAILY_RULES, "merge", *self.cards * HOLES]
        plan += ["ordinary"] * ORDINARY_GAMES + ["offline"] * OFFLINE_SPELLS
        self.generator.shuffle(plan)
        for item in plan:
            if item == "ordinary":
                await self._play_ordinary()
            elif item == "offline":
                await self._play_offline()
            elif item == "merge":
                await self.client.merge_into_new_player()
            elif isinstance(item, Card):
                await self._play_hole(item)
            else:
                await self._play(await self._begin("daily", command("daily", rules=item)))

    async def download(self) -> Download:
        body = await self.client.get("/api/export/")
        return Download(body, deepcopy(self.expected.stats), self.history)

    async def import_and_leave(self, own: Download, other: Download) -> None:
        """Only the first import of the other player's download may change anything."""
        await self.client.post("/api/import/", other.body)
        self.expected.note_import(other)
        await self._play_ordinary()
        await asyncio.gather(*(self.client.post("/api/import/", d.body) for d in (own, other)))
        self.tally["imports"] += 3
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
            self.tally["moves made offline"] += 1
            self.tally["moves"] += 1
        return {**entry, **confirmed, "steps": steps}

    def _choose_deal(self) -> Frame:
        deal = str(self.generator.randrange(1, 10**20))
        return {"rules": self.generator.choice(RULES), "deal": deal}

    def _make_current(self, game: Game) -> None:
        if self.current:
            self.expected.note_replaced(self.current)
        self.current = game

    async def _play_hole(self, card: Card) -> None:
        game = await self._begin("hole", command("tee", round=card.code))
        await self._play(game)
        reply = await self._scorecard(game.replay.command("hand_in"))
        game.in_history = True
        game.was_won = not game.replay.history.position.cards_left
        card.strokes.append(game.replay.history.position.strokes)
        for row in reply["players"]:
            if row["computer"]:
                card.computer_strokes += row["strokes"][len(card.computer_strokes) :]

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
