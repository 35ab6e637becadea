from functools import reduce
from typing import Any

from django.core.management.base import CommandParser

from game.engine.position import Move, Position, Status
from game.features.opponents.roster import BY_ID, COACH
from game.management.solver_command import SolverCommand, Verdict, cards


class Command(SolverCommand):
    help = "Play deals by the site's hints alone, which never see the order of the stock."
    tally = "won"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--opponent",
            type=str.lower,
            choices=list(BY_ID),
            default=COACH.id,
            help="the computer opponent that plays, weakest first (default: coach)",
        )

    def judge(self, position: Position, options: dict[str, Any]) -> Verdict:
        from game.solver import bots, coach

        if style := BY_ID[options["opponent"]].style:
            return _verdict(position, bots.play_out(position, style))
        playout = coach.play_out(position)
        return _verdict(position, playout.moves, playout.win_chance)


def _verdict(start: Position, moves: tuple[Move, ...], chance: float | None = None) -> Verdict:
    """Only the coach works out a chance."""
    end = reduce(Position.after, moves, start)
    won = end.status is Status.WON
    result = "won" if won else f"stuck with {cards(end.cards_left)} left"
    sentence = f"{result}, score {end.score}."
    fields: dict[str, object] = {"won": won, "score": end.score}
    if chance is not None:
        sentence += f" Chance at the start: {chance:.2%}."
        fields["win_chance"] = round(chance, 6)
    return Verdict(won, sentence, moves, fields)
