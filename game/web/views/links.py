"""Addresses that leave the site: in canonical links, previews and QR codes."""

import segno
from django.conf import settings
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    if settings.GOLF_PUBLIC_URL:
        return f"{settings.GOLF_PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)


def qr_picture(url: str) -> str:
    """A ``data:`` address. Always dark on white, which every camera reads."""
    return str(segno.make_qr(url, error="m").svg_data_uri(scale=6, dark="#10281c", light="#fff"))
