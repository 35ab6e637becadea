"""Settings for the test process itself, which must never touch a developer's own games."""

import os
import tempfile
from pathlib import Path

from tests.support.site import SECRET_KEY as SECRET_KEY_OF_SITES

for _name in [name for name in os.environ if name.startswith("GOLF_") or name == "REDIS_URL"]:
    if _name != "GOLF_CACHE_DIR":
        del os.environ[_name]

os.environ["GOLF_SECRET_KEY"] = SECRET_KEY_OF_SITES
os.environ["GOLF_DATA_DIR"] = str(Path(tempfile.gettempdir()) / f"golf-unused-{os.getpid()}")

from golfsite.settings import *  # noqa: E402, F403
