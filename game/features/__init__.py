"""One folder a feature. ``game.app`` finds the ``FEATURE`` in each one's ``feature`` module."""
