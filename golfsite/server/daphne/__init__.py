"""Daphne, extended to hold many sockets cheaply and to bound what one client can cost."""

# First of all, because importing it installs Twisted's asyncio reactor.
import daphne.server  # noqa: F401
