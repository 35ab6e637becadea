"""Settings for a site that gives up on a silent socket or worker in about two seconds."""

from golfsite.server import supervisor
from golfsite.server.daphne import websocket
from tests.support.site_settings import *  # noqa: F403

supervisor.HUNG_SECONDS = 2
websocket.FULL_BUFFER_SECONDS = 0.3
websocket.QUIET_SECONDS = (0.6, 0.6)
