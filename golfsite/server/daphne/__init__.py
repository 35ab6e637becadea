"""Daphne, extended to bound what one client can cost.

tests/hosting/test_daphne_internals.py lists and tests the private names that this relies on.
"""

# First of all, because importing it installs Twisted's asyncio reactor.
import daphne.server  # noqa: F401
