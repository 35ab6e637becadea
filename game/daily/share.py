"""A result as text to send to friends. It names no card."""

from datetime import date
from typing import Final

from game.engine.rules import Rules
from game.store.formats import Result

# The shortest chain that earns each square.
_SQUARES: Final = ((6, "🔥"), (3, "🟩"), (1, "🟨"), (0, "⬜"))
_SQUARES_A_ROW: Final = 6


def share_text(day: date, rules: Rules, par: int, result: Result, *, clean: bool) -> str:
    lead = result.score - par
    against_par = f"{abs(lead)} {'ahead of' if lead > 0 else 'behind'} par" if lead else "level par"
    cards = "1 card" if result.cards_left == 1 else f"{result.cards_left} cards"
    outcome = f"{cards} left" if result.cards_left else "⛳ Cleared"
    squares = [next(mark for least, mark in _SQUARES if chain >= least) for chain in result.chains]
    return "\n".join(
        [
            f"Golf Solitaire daily · {day} · {rules.title()}",
            f"{outcome} · {result.score} points, {against_par}" + (" · clean" if clean else ""),
            *(
                "".join(squares[start : start + _SQUARES_A_ROW])
                for start in range(0, len(squares), _SQUARES_A_ROW)
            ),
        ]
    )
