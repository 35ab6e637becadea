import pytest

from golfsite.embedded import binary
from golfsite.errors import SetupError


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


def test_a_fetched_server_is_found_without_writing_to_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GOLF_CACHE_DIR", str(tmp_path))
    (tmp_path / "redis/bin").mkdir(parents=True)
    (tmp_path / "redis/.done").touch()
    expected = pretend_server(tmp_path / "redis/bin", "redis-server", "8.0.0")
    before = tmp_path.stat().st_mtime_ns
    assert binary.find_server() == expected
    assert tmp_path.stat().st_mtime_ns == before
