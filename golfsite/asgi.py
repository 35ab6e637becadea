"""The ASGI application: sockets go to the game, static files to ServeStatic, the rest to Django."""

import os

from django.core.asgi import get_asgi_application

from golfsite import assets, hosts, proxies
from golfsite.scopes import Receive, Scope, Send

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "golfsite.settings")
pages = assets.with_static_files(get_asgi_application())
assets.prepare_translations()

from game import app  # noqa: E402  (it needs Django set up)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if not hosts.is_allowed(scope):
        await hosts.refuse(scope, receive, send)
        return
    proxies.identify_client(scope)
    scope["root_path"] = ""  # Daphne lets any client set it, with a header
    if scope["type"] == "websocket":
        await app.socket_application(scope, receive, send)
    else:
        await pages(scope, receive, send)
