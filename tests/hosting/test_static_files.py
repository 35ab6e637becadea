import gzip
import hashlib
import re

import brotli
import pytest

from tests.hosting.commands import fetch
from tests.support.site import ROOT


def files_of(site, path):
    return set(re.findall(r'(/static/[^"#]+)', fetch(site, path).text))


def test_each_file_of_a_page_is_served_under_its_own_hash_for_ever(site):
    urls = set().union(*(files_of(site, path) for path in ("/", "/stats/", "/de/faq/")))
    assert len(urls) > 10
    for url in urls:
        response = fetch(site, url)
        _, _, digest, name = url.split("/", 3)
        assert hashlib.sha256(response.body).hexdigest().startswith(digest), url
        assert "immutable" in response.headers["Cache-Control"]
        assert not name.endswith(".js") or "javascript" in response.headers["Content-Type"]
        if name.startswith(("icons/", "img/")):
            assert response.body == (ROOT / "static" / name).read_bytes()


@pytest.mark.parametrize(("name", "codec"), [("br", brotli), ("gzip", gzip)])
def test_files_come_compressed(site, name, codec):
    (url,) = (url for url in files_of(site, "/faq/") if url.endswith("/site.css"))
    response = fetch(site, url, {"Accept-Encoding": name})
    assert response.headers["Content-Encoding"] == name
    assert codec.decompress(response.body) == fetch(site, url).body


def test_pages_come_compressed(site):
    response = fetch(site, "/how-to-play/", {"Accept-Encoding": "gzip"})
    assert b"<html" in gzip.decompress(response.body)


def test_an_unhashed_address_is_not_cached_for_long(site):
    assert fetch(site, "/static/css/site.css").headers["Cache-Control"] == "max-age=60, public"


@pytest.mark.parametrize(
    "path",
    [
        "/static/000000000000/css/site.css",
        "/static/../manage.py",
        "/static/%2e%2e/lock",
        "/static//etc/passwd",
        "/static/css",
        "/static/css/site.css/more",
        "/static/css/site.css%00",
        pytest.param("/static/" + "long" * 500, id="a long name"),
    ],
)
def test_nothing_else_is_served(site, path):
    assert fetch(site, path).status == 404
