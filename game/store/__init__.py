"""Redis: the client, the codec, and transactions on a player's data. See docs/storage.md."""
