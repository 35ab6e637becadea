#!/usr/bin/env python
"""Run the site's commands from a checkout. The installed `golf` script does the same."""

from golfsite.cli import main

if __name__ == "__main__":
    main()
