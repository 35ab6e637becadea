"""The words of rounds."""

from typing import Final

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from game.engine.rules import Rules
from game.engine.scoring import PAR_STROKES
from game.web.wording.cards import rules_name
from game.web.wording.catalog import Wording


def _share(rules: Rules, strokes: tuple[int, ...]) -> str:
    heading = ngettext(
        "Golf Solitaire round · {count} hole · {rules}",
        "Golf Solitaire round · {count} holes · {rules}",
        len(strokes),
    )
    over = sum(strokes) - PAR_STROKES * len(strokes)
    if over > 0:
        total = gettext("Total {total}, {strokes} over par")
    elif over < 0:
        total = gettext("Total {total}, {strokes} under par")
    else:
        total = gettext("Total {total}, level par")
    marks = "".join(map(_mark, strokes))
    return "\n".join(
        [
            heading.format(count=len(strokes), rules=rules_name(rules)),
            total.format(total=sum(strokes), strokes=abs(over)),
            *filter(None, (marks[:9], marks[9:])),
        ]
    )


def _mark(strokes: int) -> str:
    if strokes <= 0:
        return "⛳"
    return "🟢" if strokes < PAR_STROKES else "⚪" if strokes == PAR_STROKES else "🟧"


WORDING: Final[Wording] = {
    "round_share": _share,
    "player_who_left": _("Player who left"),
    "removed_player": _("Removed player"),
    "second_seat": _("A player’s second seat"),
    "round_full": _("This round is full: it takes {most} players."),
    "scorecard_full": _(
        "The scorecard has no row left: {most} players have joined, counting those who "
        "have since left. Start a new round."
    ),
    "round_busy": _("This round is very busy. Try again."),
    "round_closed": _("This round is closed to new players."),
    "round_expired": _("This round has expired: a round lasts {days} days from its last move."),
    "no_such_round": _("There is no such round. Check the code, or that you have the whole link."),
    "join_first": _("Join this round first."),
    "left_round": _("You are no longer in this round."),
    "starter_only": _("Only the player who started the round can do that."),
    "no_such_seat": _("No other player has that seat."),
    "all_handed_in": _("You have handed in every hole of this round."),
    "hole_not_reached": _("You have not reached that hole."),
    "not_a_hole": _("Only a hole of a round can be handed in."),
    "hole_expired": _("This hole's round has expired."),
    "computer_finishing_hole": _("The computer is finishing the hole"),
    "looking_for_opponent": _("Looking for an opponent…"),
    "match_full": _("This is a match, and both its seats are taken."),
    "not_in_a_match": _("A match cannot be closed, and nobody can be removed from it."),
    "many_rounds": _("You have started a lot of rounds."),
    "many_round_codes": _("This network has tried too many round codes."),
    "network_rounds": _("This network has started too many rounds."),
}
