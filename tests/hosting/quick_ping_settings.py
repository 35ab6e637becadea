"""Settings for a site that gives up on a silent socket or worker in seconds."""

from golfsite.server import supervisor
from golfsite.server.daphne import websocket
from golfsite.settings import *  # noqa: F403

supervisor.HUNG_SECONDS = 6
websocket.QUIET_SECONDS = (1.0, 1.0)
