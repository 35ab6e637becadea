import pytest

from golfsite.embedded import binary
from golfsite.errors import SetupError
from golfsite.server.preflight import redis_warnings
from tests.hosting.commands import golf, refusal
from tests.support.redis_servers import RedisServer
from tests.support.site import Site


def pretend_server(folder, name, version):
    path = folder / name
    path.write_text(f"#!/bin/sh\necho 'Server v={version} sha=0'\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("name", ["redis-server", "valkey-server"])
def test_a_server_on_path_comes_first(name, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    expected = pretend_server(tmp_path, name, "7.2.0")
    assert binary.find_server() == expected


def test_a_server_that_is_too_old_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    pretend_server(tmp_path, "redis-server", "6.0.16")
    expected = pretend_server(tmp_path, "valkey-server", "8.0.0")
    assert binary.find_server() == expected


def test_when_none_can_be_had_the_message_says_what_to_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GOLF_CACHE_DIR", str(tmp_path))
    # An installer that cannot load fails as an unreachable one does, and asks nobody.
    (tmp_path / "rattler.py").write_text("raise OSError('no network')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(SetupError, match=r"no network.*apt install redis-server.*REDIS_URL"):
        binary.find_server()
    assert "fetching conda-forge's" in capsys.readouterr().err


def test_a_durable_outside_redis_gets_no_warning(redis_server):
    assert redis_warnings(redis_server.url) == []


def test_a_cluster_gets_no_warning(redis_cluster):
    assert redis_warnings(redis_cluster.url) == []


def test_a_redis_that_syncs_lazily_gets_one(redis_server):
    redis_server.command("CONFIG", "SET", "appendfsync", "everysec")
    (warning,) = redis_warnings(redis_server.url)
    assert "power cut" in warning


def test_a_redis_that_forbids_config_is_still_looked_over(redis_server):
    redis_server.command("CONFIG", "SET", "maxmemory-policy", "volatile-lru")
    redis_server.command("ACL", "SETUSER", "default", "-config")
    (warning,) = redis_warnings(redis_server.url)
    assert "evicts" in warning


def test_the_start_warns_of_eviction_and_no_aof_without_the_password():
    options = {"appendonly": "no", "maxmemory_policy": "allkeys-lru", "requirepass": "hunter2"}
    with RedisServer(**options) as server, Site(redis_url=server.url) as site:
        assert "evicts keys" in site.log
        assert "has no AOF" in site.log
        assert "hunter2" not in site.log


def test_a_wrong_password_stops_the_start(tmp_path):
    with RedisServer(requirepass="hunter2") as server:
        url = server.url.replace("hunter2", "hunter3")
        message = refusal(golf("serve", "--port", 0, GOLF_DATA_DIR=tmp_path, REDIS_URL=url))
    assert "REDIS_URL" in message
    assert "hunter3" not in message
