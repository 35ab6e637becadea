"""What search engines, browsers and home screens ask for by a fixed name."""

from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.web.views.languages import TRANSLATED_PATHS, alternates, translated_paths
from game.web.views.links import absolute_url

PUBLIC_PAGES: Final = ("/", "/daily/", "/round/", "/opponents/", "/learn/")
_ICON_SIZES: Final = (192, 512)
_for_a_day = cache_control(public=True, max_age=24 * 60 * 60)


@require_safe
@_for_a_day
def sitemap(request: HttpRequest) -> HttpResponse:
    translated = (address for page in TRANSLATED_PATHS for address in alternates(page).values())
    urls = [absolute_url(request, page) for page in (*PUBLIC_PAGES, *translated)]
    return render(request, "sitemap.xml", {"urls": urls}, content_type="application/xml")


@require_safe
@_for_a_day
def robots(request: HttpRequest) -> HttpResponse:
    # Personal pages say noindex themselves: barring them here would stop shared links unfurling.
    lines = (
        "User-agent: *",
        "Disallow: /api/",
        f"Sitemap: {absolute_url(request, '/sitemap.xml')}",
    )
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")


@require_safe
@_for_a_day
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icons/favicon.ico"))


@require_safe
@cache_control(private=True, no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in _ICON_SIZES
    ]
    description = {
        "id": "/",
        "lang": get_language(),
        "name": "Golf Solitaire",
        "short_name": "Golf",
        "description": gettext("The card game, with a daily deal and a coach. Plays offline."),
        "categories": ["games"],
        "start_url": "/",
        "display": "standalone",
        "background_color": "#123d2a",
        "theme_color": "#123d2a",
        "icons": icons,
        "shortcuts": [{"name": gettext("Enter a code"), "url": "/enter/"}],
    }
    return JsonResponse(description, content_type="application/manifest+json")


urlpatterns = [
    path("sitemap.xml", sitemap, name="sitemap"),
    path("robots.txt", robots, name="robots"),
    path("favicon.ico", favicon, name="favicon"),
    # A browser sends no cookie for the manifest, so its address names the language.
    *translated_paths("site.webmanifest", manifest, name="manifest"),
]
