"""Translated scripts for `golf runserver`, which serves static files from their source."""

from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse

from golfsite.translation.catalogues import read_catalogues
from golfsite.translation.scripts import translate_script

_catalogues = cache(read_catalogues)


def translated_script(request: HttpRequest, language: str, name: str) -> HttpResponse:
    folder = settings.STATICFILES_DIRS[0] / "js"
    if language not in _catalogues() or folder / name not in folder.rglob("*.js"):
        raise Http404
    script = translate_script((folder / name).read_text("utf-8"), _catalogues()[language])
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
