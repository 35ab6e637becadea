"""Firefox, WebKitGTK and Orca, on a display of their own: `make test-cross-browser`."""

import tempfile
from pathlib import Path

import pytest

from tests.cross_browser.desktop import Desktop
from tests.cross_browser.visitor import Visitor

# Its WebKitGTK class calls the deprecated form, and takes no argument that avoids it.
SELENIUMS_OWN_WARNING = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture
def desktop():
    # Not `tmp_path`, which is too long a path for the sockets that are made in it.
    with (
        tempfile.TemporaryDirectory(prefix="golf-desktop-", ignore_cleanup_errors=True) as home,
        Desktop(Path(home)) as private,
    ):
        private.open()
        yield private


@pytest.fixture(params=["firefox", pytest.param("webkit", marks=SELENIUMS_OWN_WARNING)])
def driver(request, desktop):
    return getattr(desktop, request.param)()


@pytest.fixture
def visitor(driver, clocked):
    return Visitor(driver, clocked)
