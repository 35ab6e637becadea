"""A process of the first release on the same Redis, as during an upgrade one machine at a time."""

import subprocess
import sys
import tarfile

import pytest
from redis import Redis

from tests.support.capture_format import play, use_other_features
from tests.support.client import Player
from tests.support.site import ROOT, Site
from tests.support.stored import id_of

RELEASE = "bd35dd5e5c079801a7966b1b80e9cb4c2c4be349"

pytestmark = pytest.mark.slow


@pytest.fixture
def release_golf(tmp_path):
    archive = tmp_path / "release.tar"
    if subprocess.run(
        ["git", "-C", ROOT, "archive", "-o", archive, RELEASE], check=False
    ).returncode:
        pytest.skip("This checkout has no history to take the release from")
    with tarfile.open(archive) as files:
        files.extractall(tmp_path, filter="data")
    # Its solver would take a minute to compile, and nothing here asks for it.
    (tmp_path / "game/search/process.py").write_text("import sys; sys.stdin.read()")
    return (sys.executable, str(tmp_path / "manage.py"))


def snapshot(site, player):
    """The player's own keys, and all that is shared."""
    redis = Redis.from_url(site.redis_url, protocol=2)
    keys = [*redis.keys(f"*{id_of(player)}*"), *redis.keys("golf:{[^p]*")]
    return {key: redis.dump(key) for key in keys if not key.endswith(b":tabs")}


def test_the_release_destroys_nothing_that_this_version_stored(
    release_golf, redis_server, tmp_path
):
    new = Site(redis_url=redis_server.url)
    old = Site(redis_url=redis_server.url, golf=release_golf, env={"PYTHONPATH": str(tmp_path)})
    with new, old:
        player, friend = Player(new), Player(new)
        use_other_features(player, friend)
        code = play(player, friend)
        games = [board["game"] for board in player.json("/api/export/")["games"]]
        new.stop()
        before, there = snapshot(new, player), player.on(old)

        with there.socket() as socket:
            replies = [
                socket.ask("open"),
                socket.ask("new", rules="classic"),
                socket.ask("daily", rules="relaxed"),
                socket.ask("round", rules="classic", holes=1),
                *(socket.ask(kind, round=code) for kind in ("join", "tee", "rematch")),
                *(socket.ask("draw", game=game, version=0) for game in games),
            ]
        statuses = [
            there.post(f"/api/{path}/", {"name": "X"}).status for path in ("name", "stats/reset")
        ]

        assert {reply.get("code") for reply in replies} == {"unavailable"}
        assert statuses == [503, 503]
        after = snapshot(new, player)
        assert {key: after.get(key) for key in before} == before
