"""Settings for a site that replaces a silent worker after two seconds."""

from golfsite.server import supervisor
from golfsite.settings import *  # noqa: F403

supervisor.HUNG_SECONDS = 2
