"""The words of clubs."""

from typing import Final

from django.utils.translation import gettext_lazy as _

from game.web.wording.catalog import Wording

WORDING: Final[Wording] = {
    "unnamed_club": _("Unnamed club"),
    "former_member": _("Former member"),
    "no_such_club": _(
        "This link leads to no club. It may be incomplete or replaced: ask a member for the link."
    ),
    "members_only": _("Only the club’s members can see or do that."),
    "founder_only": _("Only the club’s founder can do that."),
    "founder_must_leave": _("The founder cannot be removed, but can leave."),
    "no_such_member": _("That player is not in this club."),
    "removed_from_club": _("You were removed from this club. Only a new link can let you back in."),
    "club_full": _("This club is full: it has its {most} members."),
    "too_many_clubs": _("You can be in {most} clubs at most. Leave one first."),
    "no_club_table": _("Clubs have tables for “classic” and “relaxed” only."),
    "not_a_monday": "“week” is the date of a Monday, such as {monday}.",
    "club_busy": _("This club is changing very fast. Try again in a moment."),
    "many_clubs": _("You have started a lot of clubs."),
    "network_clubs": _("This network has started too many clubs."),
    "many_club_codes": _("This network has tried too many wrong club codes."),
    "many_club_changes": _("You have made a lot of changes to clubs."),
}
