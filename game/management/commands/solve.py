from typing import Any

from django.core.management.base import CommandParser

from game.engine.position import Position
from game.management.solver_command import SolverCommand, Verdict, cards


class Command(SolverCommand):
    help = "Say whether deals can be won, and how, by someone who knows the order of the stock."
    tally = "can be won"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--best",
            action="store_true",
            help="find the best score or, failing a win, the fewest cards left",
        )
        super().add_arguments(parser)

    def judge(self, position: Position, options: dict[str, Any]) -> Verdict:
        from game.solver import hindsight

        if not options["best"]:
            line = hindsight.winning_line(position)
            won = line is not None
            sentence = "can be won." if won else "cannot be won."
            return Verdict(won, sentence, line or (), {"winnable": won})

        best = hindsight.best(position)
        won = best.score is not None
        sentence = (
            f"can be won, with a best score of {best.score}."
            if won
            else f"cannot be won; the best line leaves {cards(best.fewest_left)}."
        )
        found = {"best_score": best.score, "fewest_left": best.fewest_left}
        return Verdict(won, sentence, best.moves, {"winnable": won, **found})
