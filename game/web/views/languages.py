"""Pages that also have an address in each language, such as /de/faq/."""

from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.http import HttpResponse
from django.urls import URLPattern, path, register_converter
from django.urls.converters import SlugConverter

TRANSLATED_PATHS: Final = ("/how-to-play/", "/faq/")


class _OfferedLanguage(SlugConverter):
    def to_python(self, value: str) -> str:
        if value not in dict(settings.LANGUAGES):
            raise ValueError(value)
        return value


register_converter(_OfferedLanguage, "language")


def translated_paths(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    """The route with and without a language. The middleware has already activated that."""
    return [
        path(route, view, name=name),
        path(f"<language:code>/{route}", lambda request, code: view(request)),
    ]


def alternates(page: str) -> dict[str, str]:
    """The address of one of the TRANSLATED_PATHS for each ``hreflang``."""
    return {"x-default": page} | {code: f"/{code}{page}" for code, _ in settings.LANGUAGES}
