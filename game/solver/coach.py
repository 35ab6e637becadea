"""Advice from what a player can see. Nothing here can learn the order of the stock."""

from game.engine.errors import IllegalMoveError
from game.engine.position import DRAW, Move, Position, Sight, Status
from game.solver.answers import Advice, Playout
from game.solver.outlook import Outlook, Turn
from game.solver.reasons import playable, reason_for


def advise(sight: Sight) -> Advice:
    """The same Sight always gets the same advice."""
    if not any(sight.columns):
        raise IllegalMoveError("The game is already won.")
    if not sight.unseen and not playable(sight):
        raise IllegalMoveError("There are no moves left.")
    return advice_from(sight, Turn(sight).outlook(sight))


def advice_from(sight: Sight, outlook: Outlook) -> Advice:
    return Advice(first_move(outlook), outlook.chance, reason_for(sight, outlook))


def first_move(outlook: Outlook) -> Move:
    return outlook.run[0] if outlook.run else DRAW


def play_out(position: Position) -> Playout:
    """Follow ``advise`` to the end of the game, skipping the work that cannot change a move."""
    if position.status is not Status.PLAYING:
        return Playout((), position, float(position.status is Status.WON))
    turn: Turn | None = None
    moves: list[Move] = []
    win_chance = 0.0
    while position.status is Status.PLAYING:
        move = DRAW
        if position.playable or not moves:
            turn = turn or Turn(position.sight)
            outlook = turn.outlook(position.sight)
            move = first_move(outlook)
            win_chance = win_chance if moves else outlook.chance
        if move == DRAW:
            turn = None
        moves.append(move)
        position = position.after(move)
    return Playout(tuple(moves), position, win_chance)
