"""The server's side of the service worker. See docs/offline.md."""

import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.templatetags.static import static
from django.utils.decorators import async_only_middleware
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from golfsite.fingerprint import fingerprint
from golfsite.middleware import Handler

STORED_PAGES = ("/", "/learn/", "/how-to-play/", "/faq/", "/stats/", "/offline/")
# Only link previews and the browser itself fetch these.
_NOT_STORED = ("icons/preview", "icons/icon-", "js/offline/worker", "js/offline/withdrawal")


@cache
def site_version() -> str:
    """Changes with whatever can change a stored page: files, templates, words or code."""
    code = (Path(__file__).parent, settings.GOLF_GAME_DIR)
    return fingerprint(settings.STATICFILES_DIRS[0], settings.BASE_DIR / "templates", *code)


@cache
def _stored_files() -> list[str]:
    root: Path = settings.STATICFILES_DIRS[0]
    names = (path.relative_to(root).as_posix() for path in root.rglob("*.*") if path.is_file())
    return sorted(n for n in names if not n.startswith(_NOT_STORED) and "/." not in f"/{n}")


@require_safe
@cache_control(private=True, no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs the worker afresh whenever this text differs: by version or language."""
    if settings.GOLF_SERVICE_WORKER:
        release = {
            "version": site_version(),
            "language": get_language(),
            "pages": STORED_PAGES,
            "files": [static(name) for name in _stored_files()],
        }
        script = f"self.RELEASE = {json.dumps(release)};\n{_import('worker.js')}"
    else:
        script = _import("withdrawal.js")
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def _import(name: str) -> str:
    return f'importScripts("{static(f"js/offline/{name}")}");\n'


@async_only_middleware
def anonymous_copies(get_response: Handler) -> Handler:
    """``?offline=de`` asks for a page as a German reader with no cookies would get it.

    The worker stores only these, so it cannot store anything personal. It could omit the cookies
    itself, but then it would not get past a host's login proxy.
    """
    # Read now, while the files on disk are still those of this process.
    version = site_version()
    _stored_files()

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path not in STORED_PAGES or "offline" not in request.GET:
            return await get_response(request)
        request.META.pop("HTTP_COOKIE", None)
        request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: str(request.GET["offline"])}
        response = await get_response(request)
        response.cookies.clear()
        response.headers["Cache-Control"] = "no-store"
        response.headers["Golf-Version"] = version
        return response

    return middleware
