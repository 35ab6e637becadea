"""From each command to its use case, and from the outcome to a reply."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Final

from game import clock, metrics
from game import protocol as p
from game.daily import calendar
from game.daily.games import open_daily
from game.engine.cards import is_card
from game.engine.deals import parse_deal_number
from game.engine.history import History
from game.engine.position import DRAW
from game.play import coaching, dealing
from game.play.moves import make_move
from game.refusals import BadMessageError
from game.rounds import guest, holes, joining
from game.search.errand import Errand
from game.sockets import daily_feed, round_feed
from game.sockets.tab import Reply, Tab

_SLOW: Final = frozenset((p.Daily, p.Hint, p.Winnable, p.Review, p.Watch, p.HandIn))


def may_wait(command: p.Command) -> bool:
    return type(command) in _SLOW or (isinstance(command, p.New) and command.winnable)


async def answer(tab: Tab, command: p.Command) -> Reply:
    visitor = tab.visitor
    if step := _step_of(command):
        assert isinstance(command, p.OnVersion)
        game = await make_move(visitor, command, step)
        metrics.MOVES.inc()
        if game.hole:
            await holes.report_progress(visitor, game)
        return tab.board(game)

    match command:
        case p.Ping():
            return "pong", {}
        case p.Open(game=None):
            return tab.board(await dealing.open_current(visitor, command.rules))
        case p.Open(game=str(game_id)):
            return tab.board(await dealing.open_game(visitor, game_id))
        case p.Visible():
            return tab.board(await dealing.set_visible(visitor, command.game, command.visible))
        case p.New():
            number = None if command.deal is None else parse_deal_number(command.deal)
            return tab.board(await dealing.new_game(visitor, command.id, command.rules, number))
        case p.Practice():
            copy = await dealing.practice_copy(visitor, command.id, command.game, command.moves)
            return tab.board(copy)
        case p.Round():
            code = await joining.start(visitor, command.id, command.rules, command.holes)
            return await round_feed.scorecard(tab, code)
        case p.Join():
            await joining.join(visitor, command.round)
            return await round_feed.scorecard(tab, command.round)
        case p.Rematch():
            return await round_feed.scorecard(tab, await joining.rematch(visitor, command.round))
        case p.Tee():
            game = await holes.tee(visitor, command.round)
            await round_feed.follow(tab, command.round)
            return tab.board(game)
    raise NotImplementedError(type(command))


async def answer_slowly(tab: Tab, command: p.Command, errand: Errand) -> Reply:
    visitor = tab.visitor
    match command:
        case p.New(deal=None):
            number = await dealing.winnable_number(errand, command.rules)
            return tab.board(await dealing.new_game(visitor, command.id, command.rules, number))
        case p.New():
            raise BadMessageError("Ask for a deal by number or for a winnable one, not both.")
        case p.Daily():
            day = calendar.parse_day(command.date, clock.now_ms())
            return tab.board(await open_daily(visitor, errand, day, command.rules))
        case p.Hint():
            return "hint", asdict(await coaching.hint(visitor, errand, command))
        case p.Winnable():
            return "verdict", await coaching.verdict(visitor, errand, command)
        case p.Review():
            return "review", await coaching.review(visitor, errand, command.game)
        case p.Watch():
            day = calendar.parse_day(command.date, clock.now_ms())
            return await daily_feed.watch(tab, errand, day)
        case p.HandIn():
            hole = await holes.hand_in(visitor, command)
            await guest.wait_for(errand, await joining.find(hole.round), hole.number)
            return await round_feed.scorecard(tab, hole.round)
    raise NotImplementedError(type(command))


def _step_of(command: p.Command) -> Callable[[History], History] | None:
    match command:
        case p.Play(card=card):
            if not is_card(card):
                raise BadMessageError("A card is a rank and a suit, such as AS, 7H or TD.")
            return lambda history: history.after(card)
        case p.Draw():
            return lambda history: history.after(DRAW)
        case p.Undo():
            return History.undone
        case p.Redo():
            return History.redone
        case p.Restart():
            return History.restarted
        case p.Rewind(moves=moves):
            return lambda history: history.rewound(moves)
    return None
