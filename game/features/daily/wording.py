"""The words of the daily."""

from datetime import date
from typing import Final

from django.utils.translation import gettext_lazy as _

from game.engine.rules import Rules
from game.web.wording.catalog import Wording

# The shortest chain that earns each square.
_SQUARES: Final = ((6, "🔥"), (3, "🟩"), (1, "🟨"), (0, "⬜"))
_SQUARES_A_ROW: Final = 6


def _share(
    day: date,
    rules: Rules,
    par: int,
    cards_left: int,
    score: int,
    chains: tuple[int, ...],
    clean: bool,
) -> str:
    """A result as text to send to friends. It names no card."""
    lead = score - par
    against_par = f"{abs(lead)} {'ahead of' if lead > 0 else 'behind'} par" if lead else "level par"
    cards = "1 card" if cards_left == 1 else f"{cards_left} cards"
    outcome = f"{cards} left" if cards_left else "⛳ Cleared"
    squares = [next(mark for least, mark in _SQUARES if chain >= least) for chain in chains]
    return "\n".join(
        [
            f"Golf Solitaire daily · {day} · {rules.title()}",
            f"{outcome} · {score} points, {against_par}" + (" · clean" if clean else ""),
            *(
                "".join(squares[start : start + _SQUARES_A_ROW])
                for start in range(0, len(squares), _SQUARES_A_ROW)
            ),
        ]
    )


WORDING: Final[Wording] = {
    "daily_share": _share,
    "daily_sealed": _(
        "That would give the stock away while this daily can still be ranked. "
        "It opens at {hour:02}:00 UTC, after the day ends."
    ),
    "bad_date": _("A date is written year-month-day, like {example}."),
    "no_such_date": _("There is no such date as {text}."),
    "future_date": _("That date is in the future. Today is {today}, by UTC."),
    "date_too_early": _("That date is before the first daily, of {first}."),
    "no_daily_for_rules": _("The daily is played by Classic or Relaxed rules."),
    "finding_daily": _("Finding a fair deal for the day"),
    "no_such_result": "That player has no {rules} result on {day}.",
}
