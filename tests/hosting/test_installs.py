"""The site as others get it: from a wheel, from a git URL, and in a developer's checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.hosting.commands import fetch
from tests.support.site import ROOT, Site
from tests.support.waiting import wait_until


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "checkout"
    for name in ("game", "golfsite", "static", "templates"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, copy)
    return copy


def git_url_of(checkout):
    if not shutil.which("git"):
        pytest.skip("needs git")
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    (checkout / ".git").unlink(missing_ok=True)  # a work tree's link to its repository
    run("git", "init", cwd=checkout)
    run("git", "add", ".", cwd=checkout)
    run("git", *identity, "commit", "--no-gpg-sign", "-m", "Test", cwd=checkout)
    return f"git+{checkout.as_uri()}"


def test_an_installed_copy_serves_the_whole_site(checkout, tmp_path, new_player):
    # pip installs a git URL by building its wheel, so this tries both ways with one build.
    build = ("-m", "pip", "wheel", "--no-deps", "--no-build-isolation")
    run(sys.executable, *build, "-w", tmp_path, git_url_of(checkout))
    (wheel,) = tmp_path.glob("*.whl")
    home = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", home)
    install = ("-m", "pip", "--python", home / "bin/python", "install", "--no-deps")
    run(sys.executable, *install, "--no-index", "--no-compile", wheel)
    shutil.rmtree(checkout)
    # The libraries are borrowed, to save minutes. The link to this checkout is not.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    with Site(golf=[home / "bin/golf"], env={"PYTHONPATH": ""}) as site:
        assert str(ROOT) not in site.workers()[0].environ()["PYTHONPATH"].split(os.pathsep)
        assert "<h1>Fragen und Antworten</h1>" in fetch(site, "/de/faq/").text
        for page in ("/", "/how-to-play/", "/de/faq/"):
            files = re.findall(r'"(/static/[^"#]+)', fetch(site, page).text)
            assert files
            assert {fetch(site, file).status for file in files} == {200}
        new_player(site)


class DevelopmentSite(Site):
    def command(self):
        return [*self.golf, "runserver", str(self.port)]


def test_runserver_shows_edits_at_once_and_keeps_the_game(checkout, new_player):
    with DevelopmentSite(golf=[sys.executable, checkout / "manage.py"]) as site:
        player = new_player(site)
        assert '"/static/css/site.css"' in fetch(site, "/faq/").text
        assert '"/static/messages/de.js"' in fetch(site, "/de/faq/").text
        assert "Text to share" in fetch(site, "/static/messages/de.js").text
        (checkout / "static/css/site.css").write_text("/* edited */")
        assert fetch(site, "/static/css/site.css").text == "/* edited */"

        def edit_and_look(name, path, old, new):
            file = checkout / name
            text = file.read_text()
            assert old in text

            def is_shown():
                # Again each time, since the watcher may not have taken its first look.
                file.write_text(text.replace(old, new))
                return "edited" in fetch(site, path).text

            wait_until(is_shown, f"the edit to {name}")

        edit_and_look("templates/base.html", "/faq/", "</body>", "edited</body>")
        edit_and_look("game/web/views/discovery.py", "/robots.txt", "User-agent", "edited")
        player.come_back()
        assert "ERROR" not in site.log
