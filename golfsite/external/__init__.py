"""The Redis that REDIS_URL names, which the host runs: reaching it, and checking it."""
