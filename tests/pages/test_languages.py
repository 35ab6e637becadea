"""Which language a request gets. No Redis runs behind `client`."""

import re
from xml.etree import ElementTree

import pytest
from django.test import Client

from game.web.socket import handshake
from tests.pages.markup import Markup
from tests.pages.pseudo import pseudo

pytestmark = pytest.mark.usefixtures("pseudo_language")


def get(path, accept="", choice=None):
    client = Client(headers={"accept-language": accept})
    if choice:
        client.cookies["golf_language"] = choice
    return client.get(path)


@pytest.mark.parametrize(
    ("path", "accept", "choice", "language"),
    [
        ("/", "", None, "en"),
        ("/", "el-GR,en;q=0.5", None, "el"),
        ("/", "ja, el;q=0.3, en;q=0.2", None, "el"),
        ("/", "ja", None, "en"),
        ("/", ";;q=x", None, "en"),
        ("/", "el", "en", "en"),
        ("/", "el", "klingon", "el"),
        ("/faq/", "en", "el", "el"),
        ("/el/faq/", "en", "en", "el"),
        ("/en/how-to-play/", "el", "el", "en"),
        ("/no-such-page/", "el", None, "el"),
    ],
)
def test_the_address_outranks_the_choice_which_outranks_the_browser(path, accept, choice, language):
    page = Markup(get(path, accept, choice))
    is_pseudo = language == "el"
    assert page.values("lang", "html") == [language]
    assert (pseudo("Skip to content") in page.source) == is_pseudo
    assert re.findall(r"/messages/(\w+)\.js", page.source) == ["el"] * is_pseudo


@pytest.mark.parametrize(
    ("query", "accept", "language"),
    [
        (b"", b"", "en"),
        (b"", b"el", "el"),
        (b"language=el", b"en", "el"),
        (b"language=klingon", b"el", "el"),
        (b"language=\xff&&=", b"", "en"),
    ],
)
def test_a_socket_speaks_the_language_that_its_page_names(query, accept, language):
    scope = {"query_string": query, "headers": [(b"accept-language", accept)]}
    assert handshake.language_of(scope) == language


def test_a_language_without_a_catalogue_has_no_address():
    assert get("/ja/faq/").status_code == 404


def test_no_cache_may_give_one_readers_language_to_another():
    headers = get("/faq/", "el").headers
    assert "Accept-Language" in headers["Vary"]
    assert headers["Cache-Control"] == "private, no-cache"


@pytest.mark.parametrize("path", ["/how-to-play/", "/faq/"])
def test_each_version_of_a_page_names_all_the_others_and_keeps_the_anchors(path):
    versions = {"x-default": path, "en": f"/en{path}", "el": f"/el{path}"}
    urls = [f"http://testserver{address}" for address in versions.values()]
    sitemap = ElementTree.fromstring(get("/sitemap.xml").content)
    assert set(urls) <= {element.text for element in sitemap.findall("{*}url/{*}loc")}
    for url in urls:
        response = get(url)
        page = Markup(response)
        assert not response.cookies
        assert page.values("href", rel="canonical") == [url]
        assert page.values("hreflang", rel="alternate") == list(versions)
        assert page.values("href", rel="alternate") == urls
        assert page.values("id") == Markup(get(path)).values("id")


def test_links_between_the_guide_and_the_faq_stay_in_the_addresss_language():
    links = Markup(get("/el/how-to-play/")).values("href", "a")
    assert {link.partition("#")[0] for link in links if "faq" in link} == {"/el/faq/", "../faq/"}


def test_the_switch_works_with_no_script_and_no_token_and_scripts_can_read_its_cookie():
    client = Client(enforce_csrf_checks=True)
    [action] = Markup(client.get("/faq/")).values("formaction", value="el")
    response = client.post(action, {"language": "el"})
    cookie = response.cookies["golf_language"]
    assert response.url == "/el/faq/"
    assert (cookie.value, cookie["max-age"], cookie["httponly"]) == ("el", 400 * 86_400, "")


def test_a_page_names_the_manifest_of_its_language_and_all_are_one_app():
    [address] = Markup(get("/", choice="el")).values("href", rel="manifest")
    translated, english = get(address).json(), get("/site.webmanifest").json()
    assert (translated["lang"], english["lang"]) == ("el", "en")
    assert translated["description"] == pseudo(english["description"])
    assert translated["id"] == english["id"]


@pytest.mark.parametrize(("path", "language"), [("/el/faq/", "el"), ("/faq/", "en")])
def test_a_reply_names_its_language(path, language):
    assert get(path, "en").headers["Content-Language"] == language
