"""What puzzles add to the site."""

from game.features.puzzles import views, wording
from game.features.puzzles.listener import PuzzlesListener
from game.web.feature import Feature

FEATURE = Feature(
    listener=PuzzlesListener(), urlpatterns=views.urlpatterns, wording=[wording.WORDING]
)
