"""What the daily adds to the site."""

from game.features.daily import commands, deals, pages, wording
from game.features.daily.listener import DailyListener
from game.web.feature import Feature

FEATURE = Feature(
    listener=DailyListener(),
    handlers=[commands.handle],
    urlpatterns=pages.urlpatterns,
    wording=[wording.WORDING],
    tasks=[deals.keep_ready],
)
