"""What counting players adds to the site."""

from game.features.activity.counting import ActivityListener
from game.web.feature import Feature

FEATURE = Feature(listener=ActivityListener())
