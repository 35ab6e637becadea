"""The only part of the game that speaks to Redis. docs/storage.md lists the keys."""
