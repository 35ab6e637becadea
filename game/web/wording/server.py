"""Bad requests, limits, faults and the player's identity."""

from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from game.web.wording.catalog import Wording


def _over_limit(complaint: str, minutes: int) -> str:
    wait = ngettext("Try again in {count} minute.", "Try again in {count} minutes.", minutes)
    return f"{complaint} {wait.format(count=minutes)}"


WORDING: Final[Wording] = {
    "binary_frame": _("A command is JSON in a text frame, not a binary one."),
    "frame_too_long": _("A command can be at most 4 KB long."),
    "not_json": _("That command is not valid JSON."),
    "not_understood": _("That command was not understood. {detail}."),
    "missing_field": _("The body must be a JSON object with a string “{field}”."),
    "needs_cookie": _("This needs the site's cookie. Allow cookies, then reload."),
    "erased": _("This progress was erased on another device. Reload to start afresh."),
    "signed_out": _("This device was signed out from another one. Reload to start afresh."),
    "merged": _("Your progress is being joined with another device’s. Try again in a moment."),
    "key_length": _("A recovery key has {length} letters and digits. Check that none is missing."),
    "key_slip": _("That key has a typing slip in it. Check each character against your copy."),
    "no_such_key": _(
        "That key opens nothing here. It may be from another site, or have been replaced by a "
        "newer one."
    ),
    "too_many_passkeys": _("You have {most} passkeys already. Remove them to add another."),
    "wrong_field": _("The body was not understood. {detail}."),
    "not_a_download": _(
        "That is not a download from Golf Solitaire. Choose the golf-solitaire.json that you "
        "saved, as UTF-8 text."
    ),
    "download_cut": _("That file is cut short. Download it again, or choose another copy."),
    "download_newer": _("That file is from a newer version of Golf Solitaire than this site’s."),
    "download_damaged": _("The “{part}” part of that file is damaged. {detail}."),
    "passkey_late": _("That took too long. Try the passkey again."),
    "passkey_invalid": _("That passkey could not be checked. Try again, or use a recovery key."),
    "no_such_passkey": _(
        "That passkey opens nothing here. It was removed, or its progress was erased."
    ),
    "many_passkey_attempts": _("Too many passkeys have been tried."),
    "code_too_long": _("That is too long. Paste just the part with the key, code or link."),
    "code_unchecked": _("Too many wrong codes have been tried on this network. Try again later."),
    "no_code": _("No key, code or link was found in that. If you typed it, check each character."),
    "no_such_code": _(
        "That code or link opens nothing here. It may be cut short, out of date or from another "
        "site."
    ),
    "no_such_player": _("There is no player with that id."),
    "transfer_expired": _(
        "This link has expired or has been used. Make a new one on your other device."
    ),
    "transfer_erased": _(
        "The progress behind this link has been erased. Nothing here has changed."
    ),
    "redis_unavailable": _("The server cannot reach its games just now. Try again in a moment."),
    "newer_format": _("The server is being upgraded. Try again in a moment."),
    "too_many_conflicts": _("This game is changing too fast in another tab. Try again."),
    "internal": _("Something went wrong on the server. It has been logged for the site's host."),
    "unreadable": _(
        "Some saved data cannot be read. It is left as it is, for the site's host to repair."
    ),
    "coach_failed": _("The coach could not answer. Try again in a moment."),
    "coach_busy": _("The coach is busy with others. Try again in a moment."),
    "coach_busy_with_you": _("The coach is still on your earlier questions. One moment."),
    "warming_up": _("The coach is warming up. After an install, this can take a minute"),
    "too_fast": _("That is too fast. Wait a moment."),
    "too_many_tabs": _("Too many tabs have this site open. Close a few."),
    "over_limit": _over_limit,
    "network_new_players": _("Too many new players come from this network."),
    "network_games": _("This network has dealt too many games."),
    "network_searches": _("This network keeps the coach too busy."),
    "many_games": _("You have dealt a lot of games."),
    "many_searches": _("The coach needs a breather."),
    "many_synced_steps": _("A lot of moves have been synced."),
    "many_renames": _("You have changed your name a lot."),
    "many_downloads": _("You have downloaded your data a lot."),
    "many_imports": _("A lot of files have been imported."),
    "many_logins": _("You have made a lot of keys."),
    "many_wrong_keys": _("Too many wrong keys have been tried."),
    "many_merges": _("Too many devices on this network have been joined."),
    "many_sign_outs": _("You have signed out other devices a lot."),
    "many_transfer_links": _("You have made a lot of transfer links."),
    "many_transfer_attempts": _("Too many transfer links have been tried."),
}
