"""Lighthouse's mobile scores for the board, the daily and the guide: the median of a few runs."""

import json
import os
import statistics
import subprocess
from typing import Any, Final

from tests.support.chromium import FLAGS

TARGET: Final = 99
RUNS: Final = 3
PAGES: Final = ("/", "/daily/", "/how-to-play/")
CATEGORIES: Final = ("performance", "accessibility", "best-practices", "seo")


def measure(program: str, browser_path: str, url: str) -> bool:
    lowest = 100.0
    for page in PAGES:
        reports = [_run(program, browser_path, url + page) for _ in range(RUNS)]
        scores = {
            name: statistics.median(round(100 * r["categories"][name]["score"]) for r in reports)
            for name in CATEGORIES
        }
        lowest = min(lowest, *scores.values())
        listed = ", ".join(f"{name} {score}" for name, score in scores.items())
        print(f"Lighthouse {reports[0]['lighthouseVersion']}, {page}: {listed} (target: {TARGET})")
    return lowest >= TARGET


def _run(program: str, browser_path: str, url: str) -> Any:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = ["--headless", *FLAGS, *["--no-sandbox"] * is_root]
    options = [
        "--quiet",
        "--output=json",
        "--no-enable-error-reporting",
        f"--only-categories={','.join(CATEGORIES)}",
        f"--chrome-flags={' '.join(flags)}",
    ]
    finished = subprocess.run(
        [program, url, *options],
        env=os.environ | {"CHROME_PATH": browser_path},
        stdout=subprocess.PIPE,
        check=True,
        timeout=300,
    )
    return json.loads(finished.stdout)
