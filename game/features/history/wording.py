"""The history's messages."""

from typing import Final

from django.utils.translation import gettext_lazy

from game.web.wording.catalog import Wording

WORDING: Final[Wording] = {
    "replay_sealed": gettext_lazy(
        "This daily can still be played for a ranking somewhere in the world. "
        "You can share its replay once the day has ended everywhere."
    ),
    "replay_hole_in_play": gettext_lazy(
        "Others in the round have yet to play this hole, and its replay would give the stock away. "
        "You can share it once they have handed it in."
    ),
    "replay_daily_hidden": gettext_lazy(
        "This daily can still be played for a ranking somewhere in the world. "
        "The link works once the day has ended everywhere."
    ),
    "replay_hole_hidden": gettext_lazy(
        "Someone in the round has yet to play this hole, and its replay would give the stock away. "
        "The link works again once they have handed it in."
    ),
    "replay_imported": gettext_lazy("An imported game cannot be shared."),
    "replay_after_end": gettext_lazy("A game can be shared once it has ended."),
    "no_such_replay": gettext_lazy(
        "Check that the link is complete. A replay lasts for 400 days, "
        "unless its player withdraws it or erases their data."
    ),
    "game_not_kept": gettext_lazy("That game is not in the history."),
    "download_bad_game": gettext_lazy(
        "Game number {number} in that file is damaged: its moves cannot be played with its cards."
    ),
    "many_replays": gettext_lazy("Too many games have been shared."),
    "bad_history_filter": gettext_lazy("“{field}” must be one of: {values}."),
}
