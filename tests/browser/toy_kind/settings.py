"""Settings for a site that also has the features in this folder."""

from pathlib import Path

from game import features
from tests.support.editable_settings import *  # noqa: F403

features.__path__.append(str(Path(__file__).with_name("features")))
