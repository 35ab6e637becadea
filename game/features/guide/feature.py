"""What the guide adds to the site."""

from game.features.guide import pages
from game.web.feature import Feature

FEATURE = Feature(urlpatterns=pages.urlpatterns)
