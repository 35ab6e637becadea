"""The words of rounds."""

from typing import Final

from django.utils.translation import gettext_lazy as _

from game.engine.rules import Rules
from game.engine.scoring import PAR_STROKES
from game.web.wording.catalog import Wording


def _share(rules: Rules, strokes: tuple[int, ...]) -> str:
    over = sum(strokes) - PAR_STROKES * len(strokes)
    against_par = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "level par"
    length = "1 hole" if len(strokes) == 1 else f"{len(strokes)} holes"
    marks = "".join(map(_mark, strokes))
    return "\n".join(
        [
            f"Golf Solitaire round · {length} · {rules.title()}",
            f"Total {sum(strokes)}, {against_par}",
            *filter(None, (marks[:9], marks[9:])),
        ]
    )


def _mark(strokes: int) -> str:
    if strokes <= 0:
        return "⛳"
    return "🟢" if strokes < PAR_STROKES else "⚪" if strokes == PAR_STROKES else "🟧"


WORDING: Final[Wording] = {
    "round_share": _share,
    "round_full": _("This round is full: it has its {most} players."),
    "round_expired": _("This round has expired: a round lasts {days} days."),
    "no_such_round": _("There is no such round. Check that you have the whole link."),
    "join_first": _("Join this round first."),
    "all_handed_in": _("You have handed in every hole of this round."),
    "not_a_hole": _("Only a hole of a round can be handed in."),
    "hole_expired": _("This hole's round has expired."),
    "coach_finishing_hole": _("The coach is finishing the hole"),
    "many_rounds": _("You have started a lot of rounds."),
    "network_rounds": _("This network has started too many rounds."),
}
