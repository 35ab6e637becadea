"""Whether games can be stored."""

from game.refusals import UnavailableError
from game.store import pushes


async def takes_writes() -> bool:
    """A write, not a ping: a Redis that is full or read-only still answers pings."""
    try:
        await pushes.mark_alive()
    except UnavailableError:
        return False
    return True
