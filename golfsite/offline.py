"""The server's side of the service worker, static/js/offline/worker.js."""

import copy
import json
from functools import cache
from mimetypes import guess_type
from pathlib import Path
from typing import Any, Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.utils.decorators import async_only_middleware
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from golfsite.assets import build_storage
from golfsite.fingerprint import fingerprint, short_hash
from golfsite.middleware import Handler

STORED_PAGES: Final = ("/", "/learn/", "/how-to-play/", "/faq/", "/stats/", "/offline/")
COPY_PATH: Final = "/offline/copy/"

# Only link previews and the browser itself fetch the other kinds, which are not text.
_STORED_SUFFIXES: Final = (".js", ".css", ".svg")


@cache
def site_version() -> str:
    """Changes with whatever can change a stored page: files, templates, words or code."""
    storage = build_storage()
    sources = [storage.build.name, fingerprint(settings.GOLF_GAME_DIR), *storage.served_files]
    return short_hash(" ".join(sources).encode())


def _storable_files() -> dict[str, Path]:
    files = build_storage().served_files
    return {url: path for url, path in files.items() if path.suffix in _STORED_SUFFIXES}


@require_safe
@cache_control(private=True, no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs the worker afresh whenever this text differs: by version or language."""
    if settings.GOLF_SERVICE_WORKER:
        release = {"version": site_version(), "language": get_language()}
        files = list(_storable_files())
        script = f"self.RELEASE = {json.dumps(release | {'files': files})};\n"
        script += (build_storage().build / "js/offline/worker.js").read_text("utf-8")
    else:
        script = (settings.STATICFILES_DIRS[0] / "js/offline/withdrawal.js").read_text("utf-8")
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@async_only_middleware
def anonymous_copies(get_response: Handler) -> Handler:
    """Answers ``/offline/copy/?language=de&held=0,4`` with all that the worker stores.

    That is each stored page as a German reader with no cookies would get it, so nothing personal,
    and the files that those pages load. ``held`` has indexes into the worker's list of files, for
    those that the browser has already. It is one reply because an installing worker is allowed
    only three requests at a time, and it is a middleware so that each page gets its usual headers.
    """
    if not settings.GOLF_SERVICE_WORKER:
        return get_response
    # Read now, while the files on disk are still those of this process.
    version = site_version()

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path != COPY_PATH or request.method != "GET":
            return await get_response(request)
        pages = {}
        for path in STORED_PAGES:
            page: Any = await get_response(_anonymous_request(request, path))
            if page.status_code != 200:
                return HttpResponse(status=503)
            headers = {name.lower(): value for name, value in page.headers.items()}
            pages[path] = {"headers": headers, "body": page.text}
        html = "".join(page["body"] for page in pages.values())
        files = missing_files(html, held=request.GET.get("held", "").split(","))
        return JsonResponse(
            {"version": version, "pages": pages, "files": files},
            headers={"Cache-Control": "no-store"},
            json_dumps_params={"ensure_ascii": False},
        )

    return middleware


def _anonymous_request(request: HttpRequest, path: str) -> HttpRequest:
    """The worker could omit the cookies itself, but would not get past a host's login proxy."""
    anonymous = copy.copy(request)
    anonymous.path = anonymous.path_info = path
    anonymous.META = request.META | {"HTTP_COOKIE": "", "QUERY_STRING": ""}
    anonymous.GET = QueryDict()
    anonymous.COOKIES = {settings.LANGUAGE_COOKIE_NAME: request.GET.get("language", "")}
    return anonymous


def missing_files(html: str, held: list[str]) -> dict[str, dict[str, object]]:
    """What some pages load and the browser lacks, as the worker stores it."""
    # Unbundled, a page loads many more files than it names.
    needs_all = not build_storage().hashed_urls
    return {
        url: {"headers": {"content-type": guess_type(url)[0]}, "body": path.read_text("utf-8")}
        for index, (url, path) in enumerate(_storable_files().items())
        if (needs_all or url in html) and str(index) not in held
    }
