"""What rounds add to the site."""

from game.features.rounds import commands, pages, wording
from game.features.rounds.listener import RoundsListener
from game.web.feature import Feature

FEATURE = Feature(
    listener=RoundsListener(),
    handlers=[commands.handle],
    urlpatterns=pages.urlpatterns,
    wording=[wording.WORDING],
)
