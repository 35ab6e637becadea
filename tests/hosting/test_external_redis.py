"""What the start checks about the Redis in REDIS_URL."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from golfsite.errors import SetupError
from golfsite.external import nodes, rights
from golfsite.external.checks import Checks
from tests.hosting.commands import golf, golf_in_process, is_healthy, refusal
from tests.support.client import Player
from tests.support.redis_servers import RedisServer
from tests.support.site import ROOT, Site
from tests.support.waiting import free_port, wait_until

DOCUMENTED_RIGHTS = re.search(
    r"^ACL SETUSER golf on >\S+ (.+)$", (ROOT / "docs/operations.md").read_text(), re.MULTILINE
)[1]


CHECKED = {"GOLF_REDIS_CHECKS": ""}


def check_external_redis(urls):
    return Checks(urls).run()


@contextmanager
def user_with(rules, *servers):
    """Gives each server's URL for that user."""
    for server in servers:
        server.command("ACL", "SETUSER", "golf", "reset", "on", ">hunter2", *rules.split())
    try:
        yield [server.url.replace("//", "//golf:hunter2@") for server in servers]
    finally:
        for server in servers:
            server.command("ACL", "DELUSER", "golf")


@pytest.fixture
def url_of_a_stopped_server():
    with RedisServer() as server:
        return server.url


@pytest.fixture
def warnings_about(caplog):
    def check(*urls):
        assert check_external_redis(urls)
        return caplog.messages

    return check


def test_a_durable_redis_gets_no_warning(redis_server, warnings_about):
    assert warnings_about(redis_server.url) == []


def test_a_cluster_gets_no_warning(redis_cluster, warnings_about):
    assert warnings_about(*(node.url for node in redis_cluster.nodes)) == []


def test_a_redis_that_syncs_lazily_gets_one(redis_server, warnings_about):
    redis_server.command("CONFIG", "SET", "appendfsync", "everysec")
    (warning,) = warnings_about(redis_server.url)
    assert "power cut" in warning


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        ("CONFIG SET maxmemory-policy volatile-lru", "evicts keys"),
        ("CONFIG SET appendonly no", "has no AOF"),
        ("ACL SETUSER golf -info", "cannot be asked"),
    ],
)
def test_a_redis_that_can_lose_data_is_refused_unless_the_host_knows_better(
    command, problem, redis_server, warnings_about, settings
):
    with user_with(DOCUMENTED_RIGHTS, redis_server) as urls:
        redis_server.command(*command.split())
        with pytest.raises(SetupError, match=f"(?s){problem}.*GOLF_REDIS_CHECKS=off"):
            check_external_redis(urls)
        assert redis_server.command("DBSIZE") == 0
        settings.GOLF_REDIS_CHECKS = False
        (warning,) = warnings_about(*urls)
    assert problem in warning


def test_a_cluster_node_that_the_url_does_not_name_is_checked_too(redis_cluster):
    last = redis_cluster.nodes[-1]
    last.command("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    try:
        with pytest.raises(SetupError, match=f"{last.port}, in REDIS_URL, evicts"):
            check_external_redis([redis_cluster.url])
    finally:
        last.command("CONFIG", "SET", "maxmemory-policy", "noeviction")


def test_a_redis_that_is_still_loading_is_checked_when_it_has_loaded(redis_server):
    redis_server.command("MSET", *(f"{n:0100}" for n in range(2000)))
    redis_server.command("BGREWRITEAOF")
    wait_until(lambda: list(redis_server.folder.glob("*/*.2.base.*")), "the rewrite")
    redis_server.stop()
    slowly = {"key_load_delay": "2000", "loading_process_events_interval_bytes": "1024"}
    redis_server.options |= {"maxmemory_policy": "allkeys-lru", **slowly}
    checks = Checks([redis_server.url])
    with ThreadPoolExecutor() as pool:
        pool.submit(redis_server.start)
        wait_until(lambda: nodes.find([redis_server.url])[0], "Redis to start loading")
        assert not checks.run()
        redis_server.command("CONFIG", "SET", "key-load-delay", 0)
    with pytest.raises(SetupError, match="evicts"):
        checks.run()


def test_the_site_starts_before_its_redis_and_checks_it_then_without_the_password(new_player):
    with RedisServer(requirepass="hunter2") as server:
        server.stop()
        with Site(redis_url=server.url, env=CHECKED) as site:
            assert "does not answer" in site.log
            assert Player(site, "none").get("/how-to-play/").status == 200
            assert not is_healthy(site)
            server.start()
            wait_until(lambda: is_healthy(site), "the site to notice")
            new_player(site)
            wait_until(lambda: server.command("HGET", "golf:site", "secret_key"), "the check")

            site.kill()
            server.stop()
            server.options |= {"appendonly": "no", "maxmemory_policy": "allkeys-lru"}
            site.start()
            server.start()
            assert site.process.wait(60) == 1
            assert re.search("(?s)evicts keys.*has no AOF", site.log)
            assert "hunter2" not in site.log


def test_a_wrong_password_stops_the_start():
    with RedisServer(requirepass="hunter2") as server, pytest.raises(SetupError) as refused:
        check_external_redis([server.url.replace("hunter2", "hunter3")])
    assert "REDIS_URL" in str(refused.value)
    assert "hunter3" not in str(refused.value)


@pytest.mark.parametrize(
    ("rules", "missing"),
    [
        ("~golf:* +@all", ["&golf:*"]),
        ("~golf:* +@all -@dangerous", ["&golf:*"]),
        ("+@all -@dangerous", ["&golf:*", "~golf:*"]),
        ("%R~golf:* &golf:* +@all", ["~golf:*"]),
        ("~golf:{* &golf:* +@all", ["~golf:*"]),
        ("~* &* +@all -@scripting", ["+@scripting"]),
        ("~* &* +@all -evalsha -subscribe", ["+@scripting (for EVALSHA)", "+@pubsub (for SUBS"]),
        ("~* &* +@all -publish", ["+@pubsub (for PUBLISH)"]),
        ("~* &* +@all -zadd -hset -hdel", ["+@hash (for HSET, HDEL)", "+@sortedset (for ZADD)"]),
    ],
)
def test_missing_rights_are_named(rules, missing, redis_server):
    with user_with(rules, redis_server) as urls, pytest.raises(SetupError) as refused:
        check_external_redis(urls)
    lines = str(refused.value).splitlines()[1:]
    assert len(lines) == len(missing)
    assert all(map(str.startswith, map(str.strip, lines), missing)), lines
    assert redis_server.command("DBSIZE") == 0


def test_the_check_knows_every_command_that_the_game_sends(redis_server):
    source = "".join(path.read_text() for path in (ROOT / "game").rglob("*.py"))
    quoted = set(re.findall(r"""\(\s*["']([A-Z]{3,})["']""", source))
    sent = quoted & {name.upper() for name in redis_server.command("COMMAND")}
    checked = set(re.findall("[A-Z]{3,}", Path(rights.__file__).read_text()))
    assert "ZADD" in sent
    # Anyone may send HELLO, and INFO is checked with the settings that it shows.
    assert sent - checked <= {"HELLO", "INFO"}, "Add them to golfsite/external/rights.py"


def test_missing_rights_stop_the_start(redis_server, tmp_path):
    with user_with("~golf:* +@all", redis_server) as (url,):
        message = refusal(golf("serve", "--port", 0, GOLF_DATA_DIR=tmp_path, REDIS_URL=url))
    assert "&golf:*" in message
    assert "hunter2" not in message


def test_a_cluster_needs_one_right_more(redis_cluster):
    refused = pytest.raises(SetupError, match=r"\+cluster\|slots")
    with user_with("~* &* +@all -cluster", *redis_cluster.nodes) as urls, refused:
        check_external_redis(urls)


def play_in_two_tabs_and_back_up(urls, folder):
    with Site(redis_url=", ".join(urls), env=CHECKED) as site:
        player = Player(site)
        with player.socket() as first, player.socket() as second:
            first.do("new", rules="classic", deal="2")
            second.do("open")
            first.move("AC")
            second.board = second.push("board", lambda push: push["board"]["score"] == 10)["board"]
            last = second.play_greedily()
            first.push("board", lambda push: push["board"]["version"] == last["version"])
            first.do("round", rules="classic", holes=1)
        assert player.stats()["played"] == 1
        assert player.stats()["best_score"] == last["score"]
        assert not re.search("ERROR|NOPERM|permission", site.log)
    assert re.match(r"Saved [1-9]", golf_in_process("backup", folder, data=folder, urls=urls))


def test_the_documented_rights_are_enough(redis_server, tmp_path):
    with user_with(DOCUMENTED_RIGHTS, redis_server) as urls:
        play_in_two_tabs_and_back_up(urls, tmp_path)


def test_they_are_enough_in_a_cluster_whose_first_named_node_is_down(
    redis_cluster, url_of_a_stopped_server, tmp_path
):
    with user_with(DOCUMENTED_RIGHTS, *redis_cluster.nodes) as urls:
        play_in_two_tabs_and_back_up([url_of_a_stopped_server, *urls[1:]], tmp_path)


def test_several_servers_must_be_in_a_cluster(redis_server, url_of_a_stopped_server):
    with pytest.raises(SetupError, match=f"{redis_server.port} is not in a cluster"):
        check_external_redis([url_of_a_stopped_server, redis_server.url])


def test_and_in_the_same_one(redis_cluster):
    with RedisServer(cluster_enabled="yes", cluster_port=str(free_port())) as other:
        other.command("CLUSTER", "ADDSLOTS", 0)
        with pytest.raises(SetupError, match="in different clusters"):
            check_external_redis([redis_cluster.url, other.url])
