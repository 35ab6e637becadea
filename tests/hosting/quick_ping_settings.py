"""Settings for a site that drops a silent socket in under two seconds."""

from golfsite.server.daphne import websocket
from golfsite.settings import *  # noqa: F403

websocket.QUIET_SECONDS = (0.6, 0.6)
