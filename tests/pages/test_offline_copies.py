"""What the server gives the service worker. No Redis runs behind `client`."""

import json
import re

import pytest
from django.test import Client

from golfsite import offline
from tests.pages.markup import Markup


def release(client):
    return json.loads(re.match(r"self.RELEASE = (.*);", client.get("/service-worker.js").text)[1])


def test_the_copy_is_the_same_for_everyone_and_sets_no_cookie(client):
    client.get("/stats/")
    assert client.cookies
    theirs, strangers = (each.get("/offline/copy/?language=en") for each in (client, Client()))
    assert not theirs.cookies
    assert "set-cookie" not in theirs.text.lower()
    assert theirs.json()["version"] == release(client)["version"]
    # A page with a form has a random token, which matches nobody's cookie.
    first, second = (re.sub(r'"\w{64}\\"', "", response.text) for response in (theirs, strangers))
    assert first == second


@pytest.mark.usefixtures("pseudo_language")
@pytest.mark.parametrize("language", ["en", "el"])
def test_the_copy_has_each_page_and_all_that_it_loads_in_one_language(client, language):
    copy = client.get(f"/offline/copy/?language={language}").json()
    assert tuple(copy["pages"]) == offline.STORED_PAGES
    for stored in copy["pages"].values():
        assert "script-src 'self'" in stored["headers"]["content-security-policy"]
        page = Markup(stored["body"])
        assert page.values("lang", "html") == [language]
        linked = (page.values("href", rel=kind) for kind in ("stylesheet", "icon"))
        assert set(page.values("src")).union(*linked) <= set(copy["files"])
    assert any(url.endswith("/deck.svg") for url in copy["files"])
    assert not any(url.endswith("/daily/main.js") for url in copy["files"])


def test_the_copy_leaves_out_the_files_that_the_browser_holds(client):
    listed = release(client)["files"]
    wanted, *held = client.get("/offline/copy/").json()["files"]
    indexes = ",".join(str(listed.index(url)) for url in held)
    assert list(client.get(f"/offline/copy/?held={indexes},x,999").json()["files"]) == [wanted]


@pytest.mark.parametrize("changed", ["templates/base.html", "static/css/site.css", "game/a.py"])
def test_any_change_to_the_source_is_a_new_version(settings, small_source, changed):
    before = offline.site_version.__wrapped__()
    with (small_source / changed).open("a") as file:
        file.write("/* changed */")
    settings.STATIC_ROOT = settings.STATIC_ROOT  # Django then makes the storage afresh.
    assert offline.site_version.__wrapped__() != before
