"""A bare Channels echo on uvloop: `python -m benchmarks.load.echo LISTENER_FD`."""

import os
import sys

import django
from channels.generic.websocket import AsyncWebsocketConsumer

from golfsite.server import worker


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data=text_data, bytes_data=bytes_data)


def main() -> None:
    descriptor = int(sys.argv[1])
    os.environ["DJANGO_SETTINGS_MODULE"] = "golfsite.settings"
    worker.use_uvloop()
    django.setup()
    from daphne.server import Server

    os.set_blocking(descriptor, False)
    Server(Echo.as_asgi(), endpoints=[f"fd:fileno={descriptor}"]).run()


if __name__ == "__main__":
    main()
