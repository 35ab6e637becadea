"""What the opponents add to the site."""

from game.features.opponents import views, wording
from game.features.opponents.listener import LadderListener
from game.web.feature import Feature

FEATURE = Feature(
    listener=LadderListener(), urlpatterns=views.urlpatterns, wording=[wording.WORDING]
)
