"""Training positions, from the player's own mistakes and from generated games."""
