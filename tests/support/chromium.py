"""Find or install Chromium, and check pages with axe."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Page, Playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=_executable(playwright), args=FLAGS)


def _on_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def _executable(playwright: Playwright) -> str:
    if found := _on_path():
        return found
    own = playwright.chromium.executable_path
    if Path(own).exists():
        return own
    if os.geteuid() == 0 and shutil.which("apt-get"):
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-q"], env=quiet, check=False)
        subprocess.run(["apt-get", "install", "-qy", "chromium"], env=quiet, check=False)
        if found := _on_path():
            return found
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return own


def axe_violations(page: Page) -> list[str]:
    """What axe finds on the page as it stands, a line each: `assert axe_violations(page) == []`."""
    # Evaluated through the debugger, which the page's policy does not govern. Preloading would
    # fetch style sheets as the page, which it does.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        f"{violation['id']} at {node['target']}: {node.get('failureSummary', violation['help'])}"
        for violation in results.response["violations"]
        for node in violation["nodes"]
    ]
