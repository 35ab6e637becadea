"""What the history adds to the site."""

from game.features.history import api, pages, watch, wording
from game.features.history.listener import HistoryListener
from game.web.feature import Feature

FEATURE = Feature(
    listener=HistoryListener(),
    urlpatterns=[*api.urlpatterns, *pages.urlpatterns, *watch.urlpatterns],
    wording=[wording.WORDING],
)
