"""Find Chromium, and check pages with axe. `python -m tests.support.chromium` installs it."""

import os
import shutil
import subprocess
import sys

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Browser, Page, Playwright

FLAGS = ["--disable-gpu", "--disable-quic"]
# The headless shell opens a page for under half of the whole browser's CPU time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Preloading would fetch style sheets as the page, which its policy forbids.
_RUN_AXE = """async (rules) => {
  const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, help, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary ?? help}`));
}"""


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=_on_path(), args=[*FLAGS, *flags])


def _on_path() -> str | None:
    """With None, Playwright uses a Chromium of its own."""
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def install() -> None:
    if not _on_path() and os.geteuid() == 0 and shutil.which("apt-get"):
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-q"], env=quiet, check=False)
        subprocess.run(["apt-get", "install", "-qy", _PROGRAMS[0]], env=quiet, check=False)
    if not _on_path():
        command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
        subprocess.run(command, check=True)


def axe_violations(page: Page, *, colours_only: bool = False) -> list[str]:
    """What axe finds on the page as it stands, a line each: `assert axe_violations(page) == []`.

    `colours_only` is quicker, for a page that has been checked in another theme.
    """
    # Evaluated through the debugger, which the page's policy does not govern.
    if not page.evaluate("() => Boolean(window.axe?.run)"):
        page.evaluate(AXE_SCRIPT)
    rules = {"runOnly": ["color-contrast", "link-in-text-block"]} if colours_only else {}
    violations: list[str] = page.evaluate(_RUN_AXE, rules)
    return violations


if __name__ == "__main__":
    install()
