"""What clubs add to the site."""

from game.features.clubs import commands, pages, wording
from game.features.clubs.listener import ClubsListener
from game.web.feature import Feature

FEATURE = Feature(
    listener=ClubsListener(),
    handlers=[commands.handle_joining, commands.handle_member, commands.handle_leaving],
    urlpatterns=pages.urlpatterns,
    wording=[wording.WORDING],
)
