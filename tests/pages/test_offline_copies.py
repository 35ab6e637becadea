"""What the server gives the service worker. No Redis runs behind `client`."""

import json
import re
import shutil

import pytest
from django.test import Client

from golfsite import offline
from tests.pages.markup import Markup


def release(client):
    return json.loads(re.match(r"self.RELEASE = (.*);", client.get("/service-worker.js").text)[1])


@pytest.mark.parametrize("path", offline.STORED_PAGES)
def test_a_stored_page_is_the_same_for_everyone_and_sets_no_cookie(client, path):
    client.get("/stats/")
    assert client.cookies
    theirs, strangers = (visitor.get(f"{path}?offline=en") for visitor in (client, Client()))
    assert theirs.status_code == 200
    assert not theirs.cookies
    assert theirs.headers["Golf-Version"] == release(client)["version"]
    # A page with a form has a random token, which matches nobody's cookie.
    first, second = (re.sub(r'"\w{64}"', "", response.text) for response in (theirs, strangers))
    assert first == second


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize("language", ["en", "el"])
def test_every_file_that_a_stored_page_loads_is_stored_in_one_language(client, language):
    client.cookies["golf_language"] = language
    files = set(release(client)["files"])
    assert len({name.split("/")[3] for name in files if name.endswith(".js")}) == 1
    for path in offline.STORED_PAGES:
        page = Markup(Client().get(f"{path}?offline={language}"))
        linked = (page.values("href", rel=kind) for kind in ("stylesheet", "modulepreload", "icon"))
        assert set(page.values("src")).union(*linked) <= files


@pytest.mark.parametrize("changed", ["templates/base.html", "static/css/site.css", "game/a.py"])
def test_any_change_to_the_source_is_a_new_version(settings, tmp_path, changed):
    for name in ("templates", "static"):
        shutil.copytree(settings.BASE_DIR / name, tmp_path / name)
    (tmp_path / "game").mkdir()
    settings.BASE_DIR, settings.STATICFILES_DIRS = tmp_path, [tmp_path / "static"]
    settings.GOLF_GAME_DIR = tmp_path / "game"
    before = offline.site_version.__wrapped__()
    (tmp_path / changed).write_text("changed")
    assert offline.site_version.__wrapped__() != before
