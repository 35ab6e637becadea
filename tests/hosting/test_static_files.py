import gzip
import re

import brotli
import pytest

from golfsite import assets
from golfsite.fingerprint import fingerprint
from tests.hosting.commands import fetch
from tests.support.site import ROOT

STATIC = ROOT / "static"


@pytest.fixture(scope="module")
def prefix(site):
    return re.search(r'"(/static/[0-9a-f]{12}/)', fetch(site, "/how-to-play/").text)[1]


def test_every_file_is_served_under_one_hash_for_ever(site, prefix):
    files = [path for path in STATIC.rglob("*") if path.is_file()]
    assert files
    for path in files:
        response = fetch(site, prefix + path.relative_to(STATIC).as_posix())
        if path.suffix in (".js", ".css"):
            assert 0 < len(response.body) < path.stat().st_size
        else:
            assert response.body == path.read_bytes()
        assert "ETag" not in response.headers
        assert "immutable" in response.headers["Cache-Control"]
        assert path.suffix != ".js" or "javascript" in response.headers["Content-Type"]


@pytest.mark.parametrize(("name", "codec"), [("br", brotli), ("gzip", gzip)])
def test_files_come_compressed(site, prefix, name, codec):
    response = fetch(site, prefix + "css/site.css", {"Accept-Encoding": name})
    assert response.headers["Content-Encoding"] == name
    assert codec.decompress(response.body) == fetch(site, prefix + "css/site.css").body


def test_no_script_nests_template_literals():
    """The minifier would drop the spaces from the inner one."""
    nested = re.compile(r"\$\{(?:[^{}`]|\{[^{}`]*\})*`")
    assert nested.search("`a ${f({b}, `c d`)}`")
    assert [path.name for path in STATIC.rglob("*.js") if nested.search(path.read_text())] == []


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


def test_the_hash_follows_names_and_contents(tmp_path):
    seen = {fingerprint(tmp_path)}
    (tmp_path / "a.js").write_text("1")
    seen.add(fingerprint(tmp_path))
    (tmp_path / "a.js").write_text("2")
    seen.add(fingerprint(tmp_path))
    (tmp_path / "a.js").rename(tmp_path / "b.js")
    seen.add(fingerprint(tmp_path))
    assert len(seen) == 4


def test_files_are_compressed_once_and_the_last_version_stays(settings, tmp_path):
    (tmp_path / "source").mkdir()
    script = tmp_path / "source" / "a.js"
    script.write_text("let a = 1;\n" * 100)
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATIC_ROOT = tmp_path / "built"
    (first,) = assets.prepare_builds()
    made = (first / "a.js.br").stat().st_ctime_ns
    assert assets.prepare_builds() == [first]
    assert (first / "a.js.br").stat().st_ctime_ns == made

    script.write_text("let a = 2;\n" * 100)
    settings.STATIC_ROOT = tmp_path / "built"  # resets the storage, as a restart does
    second, earlier = assets.prepare_builds()
    assert earlier == first
    assert (second / "a.js").read_text() == "let a=2;" * 100
