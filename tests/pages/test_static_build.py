"""What a build of the static files holds, and when its addresses change."""

import pytest
from django.templatetags.static import static

from golfsite import assets, bundling, offline
from golfsite.errors import SetupError
from golfsite.fingerprint import fingerprint

pytestmark = pytest.mark.usefixtures("small_source")


@pytest.fixture
def restart(settings):
    """Setting STATIC_ROOT makes Django make the storage afresh."""
    return lambda: setattr(settings, "STATIC_ROOT", settings.STATIC_ROOT)


def served(name):
    return assets.build_storage().served_files[static(name)].read_text()


def test_a_bundle_holds_all_that_its_script_or_style_sheet_can_import():
    script = served("js/a.js")
    assert "birdie" in script
    assert "a toy" in script
    assert "comment" not in script
    assert "data:image/svg+xml" in served("css/site.css")


def test_a_change_moves_only_the_files_that_it_is_in(small_source, restart):
    names = ["js/a.js", "js/b.js", "css/site.css", "flag.svg"]
    before = {name: static(name) for name in names}
    (small_source / "static/js/lib/word.js").write_text("export const word = 'eagle';")
    restart()
    assert [name for name in names if static(name) != before[name]] == ["js/a.js"]


def test_files_are_compressed_once_and_the_last_version_stays(small_source, restart):
    (first,) = assets.build_storage().builds
    (compressed,) = first.rglob("b.js.br")
    made = compressed.stat().st_ctime_ns
    restart()
    assert assets.build_storage().builds == [first]
    assert compressed.stat().st_ctime_ns == made

    (small_source / "static/js/b.js").write_text("console.log(2);")
    restart()
    assert assets.build_storage().builds[1:] == [first]
    assert served("js/b.js") == "console.log(2);\n"


@pytest.mark.parametrize("script", ["import './missing.js';", "import(location.hash);"])
def test_an_import_that_cannot_be_bundled_stops_the_start_and_is_named(small_source, script):
    (small_source / "static/js/b.js").write_text(script)
    with pytest.raises(SetupError, match=r"js/b\.js:1"):
        assets.prepare_builds()


def test_without_esbuild_the_sources_are_served_under_one_hash(
    settings, tmp_path, monkeypatch, caplog
):
    settings.GOLF_CACHE_DIR = tmp_path / "cache"
    monkeypatch.setattr(bundling, "FETCH_SECONDS", 0)
    assets.prepare_builds()
    assert "esbuild could not be fetched" in caplog.text
    assert static("js/lib/word.js") == static("js/a.js").replace("a.js", "lib/word.js")
    assert "./lib/word.js" in served("js/a.js")
    assert static("js/modes/toy.js") in offline.missing_files("", held=[])


def test_the_hash_follows_names_and_contents(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    seen = {fingerprint(folder)}
    (folder / "a.js").write_text("1")
    seen.add(fingerprint(folder))
    (folder / "a.js").write_text("2")
    seen.add(fingerprint(folder))
    (folder / "a.js").rename(folder / "b.js")
    seen.add(fingerprint(folder))
    assert len(seen) == 4
