"""Seeded play while workers and Redis are killed, checked against a replay of every game."""
