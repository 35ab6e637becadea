"""A WebSocket over TLS."""

import asyncio
import json
from contextlib import contextmanager

from websockets.asyncio.client import connect

from benchmarks.players.connection import command


@contextmanager
def secure_socket(url, **options):
    """Yields a function that sends a command and returns its reply.

    The synchronous client reads and writes one TLS connection from two threads, and can hang.
    """

    async def open_client():
        return await connect(url, open_timeout=60, proxy=None, **options)

    async def ask(kind, **fields):
        await client.send(json.dumps(command(kind, **fields)))
        return json.loads(await asyncio.wait_for(client.recv(), 60))

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        client = runner.run(open_client())
        try:
            yield lambda kind, **fields: runner.run(ask(kind, **fields))
        finally:
            runner.run(client.close())
