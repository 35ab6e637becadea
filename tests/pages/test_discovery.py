"""What search engines, link previews and lost visitors are given."""

import struct
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from game.web.views import errors
from game.web.views.discovery import PUBLIC_PAGES
from tests.pages.markup import Markup
from tests.support.client import Player

PUBLIC_URL = "http://golf.example"


@pytest.fixture(autouse=True)
def _public_address(settings):
    settings.GOLF_PUBLIC_URL = PUBLIC_URL


def visit(path):
    """As a crawler would, with no cookie."""
    return Markup(Client().get(path))


def png_size(address):
    header = Path(finders.find(address[address.index("icons/") :])).read_bytes()[:24]
    assert header.startswith(b"\x89PNG")
    return struct.unpack(">II", header[16:])


def test_the_sitemap_lists_pages_with_their_own_title_description_and_canonical_link(site):
    crawler = Player(site)
    sitemap = ElementTree.fromstring(crawler.get("/sitemap.xml").text)
    urls = [element.text for element in sitemap.findall("{*}url/{*}loc")]
    assert {site.url + path for path in (*PUBLIC_PAGES, "/faq/", "/en/faq/")} <= set(urls)
    # These are the English pages again, as their hreflang links say.
    urls = [url for url in urls if "/en/" not in url]
    pages = [Markup(crawler.get(url.removeprefix(site.url))) for url in urls]
    assert [page.values("href", rel="canonical") for page in pages] == [[url] for url in urls]
    assert len({page.inside("title")[0] for page in pages}) == len(pages)
    assert len({page.values("content", name="description")[0] for page in pages}) == len(pages)


def test_robots_names_the_sitemap(client):
    assert f"Sitemap: {PUBLIC_URL}/sitemap.xml\n" in client.get("/robots.txt").content.decode()


@pytest.mark.parametrize("path", ["/stats/", "/transfer/", "/no-such-page/"])
def test_personal_and_error_pages_are_not_indexed(path):
    page = visit(path)
    assert page.values("content", name="robots") == ["noindex"]
    assert page.values("href", rel="canonical") == []


def test_a_shared_daily_unfurls_with_its_date_and_picture():
    page = visit("/daily/2025-03-09/")
    [title], [picture] = (page.values("content", property=f"og:{n}") for n in ("title", "image"))
    assert title == "The daily deal for 9 March 2025"
    assert picture.startswith(f"{PUBLIC_URL}/static/")
    assert picture.endswith("preview-daily.png")
    assert png_size(picture) == (1200, 630)


@pytest.mark.parametrize(
    ("path", "picture"),
    [
        ("/", "preview.png"),
        ("/deal/906/", "preview.png"),
        ("/daily/2025-03-09/classic/", "preview-daily.png"),
        ("/round/", "preview-round.png"),
    ],
)
def test_every_kind_of_link_has_its_picture(path, picture):
    [address] = visit(path).values("content", property="og:image")
    assert address.endswith(f"/icons/{picture}")
    assert png_size(address) == (1200, 630)


def test_the_manifests_icons_have_the_sizes_it_states(client):
    icons = client.get("/site.webmanifest").json()["icons"]
    assert [png_size(icon["src"]) for icon in icons] == [(192, 192), (512, 512)]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    assert client.get("/favicon.ico").url.endswith("icons/favicon.ico")


@pytest.mark.parametrize(
    ("path", "links"),
    [
        ("/", ["/"]),
        ("/deal/5/", ["/"]),
        ("/faq/", ["/learn/", "/faq/"]),
        ("/daily/2025-03-09/", ["/daily/", "/daily/"]),
        ("/transfer/", ["/stats/", "/keep/"]),
        ("/no-such-page/", []),
    ],
)
def test_the_navigation_marks_the_visitors_section_and_tab(path, links):
    marked = [a["href"] for tag, a in visit(path).elements if tag == "a" and "aria-current" in a]
    assert marked == links


@pytest.mark.parametrize(
    ("view", "status"),
    [
        (errors.bad_request, 400),
        (errors.forbidden, 403),
        (errors.csrf_failure, 403),
        (errors.not_found, 404),
        (errors.server_error, 500),
    ],
)
def test_error_pages_lead_back_to_the_game_even_for_a_bad_host(rf, view, status):
    response = view(rf.get("/somewhere/", headers={"host": "not a host"}))
    assert response.status_code == status
    assert "Play Golf" in Markup(response).text


def test_a_script_without_the_csrf_token_is_refused_in_json():
    response = Client(enforce_csrf_checks=True).post("/api/erase/")
    assert (response.status_code, response.json()["code"]) == (403, "not_allowed")


def test_the_problem_page_names_the_cause():
    page = visit("/daily/2025-02-30/")
    assert "There is no such date as 2025-02-30." in page.text
