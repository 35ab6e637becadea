"""What the rules, and the kinds of game, refuse."""

from typing import Final

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.web.wording.cards import card_name, rank_name, rules_name
from game.web.wording.catalog import Wording

WORDING: Final[Wording] = {
    "bad_card": _("A card is a rank and a suit, such as AS, 7H or TD."),
    "bad_deck": _("A deck holds each of the 52 cards once."),
    "bad_line": _("A line holds only the digits 0 to 6 and the letter d."),
    "bad_rules": _("The ruleset must be “classic”, “relaxed” or “strict”."),
    "bad_deal_number": _("A deal number is a whole number from 1 up, of at most 20 digits."),
    "other_ms_deal": _("Of PySolFC’s “ms” deals, only ms1 to ms31999 can be played here."),
    "bad_game_id": _("That is not the id of a game."),
    "one_kind_of_deal": _("Ask for a deal by its number or by its level, not both."),
    "not_exposed": lambda card: gettext("The {card} is not the exposed card of a column.").format(
        card=card_name(card)
    ),
    "not_adjacent": lambda rank, on: gettext(
        "The {rank} is not one rank above or below the {other}."
    ).format(rank=rank_name(rank), other=rank_name(on)),
    "ace_and_king": lambda rules: gettext("In {rules}, Ace and King are not neighbours.").format(
        rules=rules_name(rules)
    ),
    "nothing_plays_on_king": _("In Strict, nothing plays on a King."),
    "already_won": _("The game is already won."),
    "empty_stock": _("The stock is empty."),
    "empty_column": _("That column is empty."),
    "nothing_to_undo": _("There is nothing to undo."),
    "nothing_to_redo": _("There is nothing to redo."),
    "no_such_move": _("This game has no such move."),
    "move_not_reached": _("The game has not reached that move."),
    "no_such_game": _("That game is not here. It may have expired, or be another browser's."),
    "stale_version": _("The game has moved on since then. Here is the board as it stands."),
    "sync_wrong_game": _("Those moves belong to another game than the one stored."),
    "finding_level": _("Finding a deal of that level"),
    "draw_is_final": _("In a round, a draw cannot be taken back."),
    "handed_in": _("This hole has been handed in."),
    "hand_in_first": _("In a round, that has to wait until you have handed the hole in."),
}
