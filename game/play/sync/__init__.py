"""Storing what a browser played by itself. See docs/sync.md."""
