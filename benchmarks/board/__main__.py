"""python -m benchmarks.board [--lighthouse PROGRAM] [--only NAME]"""

import argparse
import os
import shutil
import sys

from playwright.sync_api import sync_playwright

from benchmarks.board import draws, idle, lighthouse, review, taps, weight
from tests.support import chromium
from tests.support.site import Site


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--lighthouse", default=shutil.which("lighthouse"), help="from npm")
    parser.add_argument(
        "--only", choices=("weight", "draws", "taps", "idle", "review", "lighthouse")
    )
    options = parser.parse_args()

    met = []
    with Site() as site, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        print(f"Chromium {browser.version}; load average {os.getloadavg()[0]:.1f}")
        if options.only in (None, "weight"):
            met.append(weight.measure(browser, site.url))
        if options.only in (None, "draws"):
            met.append(draws.measure(browser, site.port))
        if options.only in (None, "taps"):
            met.append(taps.measure(browser, site.url))
        if options.only in (None, "idle"):
            met.append(idle.measure(browser, site.url))
        if options.only in (None, "review"):
            met.append(review.measure(browser, site))
        browser.close()
        if options.only in (None, "lighthouse"):
            if options.lighthouse:
                path = shutil.which("chromium") or playwright.chromium.executable_path
                met.append(lighthouse.measure(options.lighthouse, path, site.url))
            else:
                print("Lighthouse was not run: `npm install -g lighthouse`, or give --lighthouse.")
    if not all(met):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
