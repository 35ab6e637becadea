"""Storing what a browser played by itself. See docs/protocol.md."""
