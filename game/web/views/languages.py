"""Pages that also have an address in each language, such as /de/faq/."""

from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, register_converter
from django.urls.converters import SlugConverter
from django.utils import translation

TRANSLATED_PATHS: Final = ("/how-to-play/", "/faq/")


class _OfferedLanguage(SlugConverter):
    def to_python(self, value: str) -> str:
        if value not in dict(settings.LANGUAGES):
            raise ValueError(value)
        return value


register_converter(_OfferedLanguage, "language")


def translated_paths(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    """The route in the reader's language, and under each language's code in that one."""

    def in_language(request: HttpRequest, code: str) -> HttpResponse:
        with translation.override(code):
            response = view(request)
        response.headers["Content-Language"] = code
        return response

    return [path(route, view, name=name), path(f"<language:code>/{route}", in_language)]


def alternates(page: str) -> dict[str, str]:
    """The address of one of the TRANSLATED_PATHS for each ``hreflang``."""
    return {"x-default": page} | {code: f"/{code}{page}" for code, _ in settings.LANGUAGES}
