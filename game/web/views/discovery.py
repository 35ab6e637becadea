"""What search engines, browsers and home screens ask for by a fixed name."""

from typing import Final

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.web.views.links import absolute_url

PUBLIC_PAGES: Final = ("/", "/daily/", "/round/", "/how-to-play/", "/faq/")
_ICON_SIZES: Final = (192, 512)
_for_a_day = cache_control(public=True, max_age=24 * 60 * 60)


@require_safe
@_for_a_day
def sitemap(request: HttpRequest) -> HttpResponse:
    urls = [absolute_url(request, page) for page in PUBLIC_PAGES]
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
@_for_a_day
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in _ICON_SIZES
    ]
    description = {
        "name": "Golf Solitaire",
        "short_name": "Golf",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#123d2a",
        "theme_color": "#123d2a",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


urlpatterns = [
    path("sitemap.xml", sitemap, name="sitemap"),
    path("robots.txt", robots, name="robots"),
    path("favicon.ico", favicon, name="favicon"),
    path("site.webmanifest", manifest, name="manifest"),
]
