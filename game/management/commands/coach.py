from typing import Any

from game.engine.position import Position, Status
from game.management.solver_command import SolverCommand, Verdict, cards


class Command(SolverCommand):
    help = "Play deals by the site's hints alone, which never see the order of the stock."
    tally = "won"

    def judge(self, position: Position, options: dict[str, Any]) -> Verdict:
        from game.solver.coach import play_out

        playout = play_out(position)
        end, chance = playout.end, playout.win_chance
        won = end.status is Status.WON
        result = "won" if won else f"stuck with {cards(end.cards_left)} left"
        return Verdict(
            won,
            f"{result}, score {end.score}. Chance at the start: {chance:.2%}.",
            playout.moves,
            {"won": won, "score": end.score, "win_chance": round(chance, 6)},
        )
