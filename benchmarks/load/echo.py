"""A bare Channels echo on uvloop: `python -m benchmarks.load.echo stock|tuned LISTENER_FD`.

`stock` is Daphne as it ships. `tuned` is the site's own extension of it, with no game behind.
"""

import asyncio
import os
import socket
import sys

import django
from channels.generic.websocket import AsyncWebsocketConsumer

from golfsite.server import worker


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data=text_data, bytes_data=bytes_data)


async def nothing() -> None:
    await asyncio.sleep(0)


def main() -> None:
    kind, descriptor = sys.argv[1], int(sys.argv[2])
    os.environ["DJANGO_SETTINGS_MODULE"] = "golfsite.settings"
    worker.use_uvloop()
    django.setup()
    if kind == "tuned":
        worker.run(Echo.as_asgi(), socket.socket(fileno=descriptor), nothing, nothing)
    else:
        from daphne.server import Server

        os.set_blocking(descriptor, False)
        Server(Echo.as_asgi(), endpoints=[f"fd:fileno={descriptor}"]).run()


if __name__ == "__main__":
    main()
