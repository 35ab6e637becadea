"""A start of the private Redis either refuses, or keeps what it cuts and says how much."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from golfsite.embedded import aof, server
from golfsite.embedded.binary import find_server
from golfsite.embedded.rewrite import guard_log
from golfsite.errors import SetupError

KEYS = 100
SET = b"*3\r\n$3\r\nSET\r\n$8\r\ngolf:new\r\n$10\r\n0123456789\r\n"
TRANSACTION = b"*1\r\n$5\r\nMULTI\r\n" + SET + b"*1\r\n$4\r\nEXEC\r\n"


@contextmanager
def running(data):
    with server.running(data) as redis, redis.client() as client:
        yield client


def count_keys(data):
    with running(data) as client:
        return len(client.keys("golf:[0-9n]*"))


def refusal_to_start(data):
    before = contents(data)
    with pytest.raises(SetupError) as refused:
        count_keys(data)
    assert contents(data) == before
    return str(refused.value)


def contents(data):
    return {path.name: path.read_bytes() for path in data.glob("redis/appendonlydir/*")}


def the(data, pattern):
    (path,) = data.glob(f"redis/appendonlydir/*{pattern}")
    return path


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Half of the keys are in the base file, and half in the incremental one."""
    folder = tmp_path_factory.mktemp("aof")
    with running(folder) as client:
        client.mset({f"golf:{number}": "x" * 100 for number in range(KEYS // 2)})
        client.bgrewriteaof()
        while client.info("persistence")["aof_rewrite_in_progress"]:
            pass
        for number in range(KEYS // 2, KEYS):
            client.set(f"golf:{number}", "x" * 100)
    server.EmbeddedRedis(folder).version_file.touch()
    return folder


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


def test_an_undamaged_folder_starts_with_nothing_to_say(data, caplog):
    assert count_keys(data) == KEYS
    assert caplog.text == ""


@pytest.mark.parametrize("kept", [None, [], [0], [1]], ids=["deleted", "empty", "base", "incr"])
def test_a_lost_manifest_stops_the_start_and_the_message_gives_a_new_one(kept, data):
    manifest = the(data, "manifest")
    lines = manifest.read_text().splitlines(keepends=True)
    manifest.unlink()
    if kept is not None:
        manifest.write_text("".join(lines[index] for index in kept))
    message = refusal_to_start(data)
    assert re.search(r"manifest is missing or incomplete.* ignore [\d,]+ bytes", message)
    manifest.write_text(message.partition("manifest:\n")[2] + "\n")
    assert count_keys(data) == KEYS


@pytest.mark.parametrize("pattern", ["base.aof", "incr.aof"])
def test_a_missing_file_is_named(pattern, data):
    lost = the(data, pattern)
    lost.unlink()
    assert f"lacks {lost.name}" in refusal_to_start(data)


@pytest.mark.parametrize("folder", ["redis", "redis/appendonlydir"])
def test_a_site_that_had_games_starts_empty_only_when_told_to(folder, data):
    shutil.rmtree(data / folder)
    assert refusal_to_start(data).endswith(f"delete {data}/redis-sizes.json.")
    (data / "redis-sizes.json").unlink()
    assert count_keys(data) == 0


def test_what_a_crash_during_a_rewrite_leaves_is_harmless(data):
    base = the(data, "base.aof")
    shutil.copy(base, base.with_name("appendonly.aof.3.base.aof"))
    base.with_name("appendonly.aof.3.incr.aof").touch()
    base.with_name("appendonly.aof.1.incr.aof").write_bytes(SET)
    with the(data, "manifest").open("a") as manifest:
        manifest.write("file appendonly.aof.1.incr.aof seq 1 type h\n")
    assert count_keys(data) == KEYS


@pytest.mark.parametrize("pattern", ["base.aof", "incr.aof"])
def test_a_file_that_was_emptied_stops_the_start_until_the_host_accepts_it(pattern, data):
    path = the(data, pattern)
    size = path.stat().st_size
    path.write_bytes(b"")
    for _ in range(2):
        assert f"{path} is {size:,} bytes shorter" in refusal_to_start(data)
    (data / "redis-sizes.json").unlink()
    assert count_keys(data) == KEYS // 2


def test_so_does_one_that_was_shortened_after_a_crash(private_redis):
    with private_redis.client() as client:
        client.set("golf:a", "1")
        first = private_redis.aof.listed()[-1].read_bytes()
        client.set("golf:b", "2")
        guard_log(client, private_redis.aof)
    private_redis.process.kill()
    private_redis.close()
    private_redis.aof.listed()[-1].write_bytes(first)
    assert "bytes shorter" in refusal_to_start(private_redis.data)


@pytest.mark.parametrize("harm", ["emptied", "emptied, then outgrown", "no manifest", "no folder"])
def test_a_log_that_is_cut_while_redis_runs_is_written_anew(harm, data, caplog):
    with running(data) as client:
        if harm == "no folder":
            shutil.rmtree(data / "redis/appendonlydir")
        elif harm == "no manifest":
            the(data, "manifest").unlink()
        else:
            the(data, "incr.aof").write_bytes(b"")
        client.set("golf:0", "x" * (100_000 if "outgrown" in harm else 1))
    assert "written anew" in caplog.text
    assert count_keys(data) == KEYS


def damage(path, new):
    path.write_bytes(path.read_bytes().replace(b"golf:75\r\n$100", b"golf:75\r\n" + new))


@pytest.mark.parametrize("new", [b"$900000", b"$900", b"$10", b"$1x0", b"\0\0\0\0"])
def test_a_damaged_length_stops_the_start_and_cuts_nothing(new, data):
    path = the(data, "incr.aof")
    (data / "redis-sizes.json").unlink()
    damage(path, new)
    text = path.read_bytes()
    lost = len(text) - text.index(b"*3\r\n$3\r\nSET\r\n$7\r\ngolf:75")
    assert f"drops the last {lost:,} of its {len(text):,} bytes" in refusal_to_start(data)


def test_a_damaged_base_file_stops_the_start(data):
    path = the(data, "base.aof")
    path.write_bytes(path.read_bytes().replace(b"$100", b"$900000", 1))
    assert path.name in refusal_to_start(data)


def test_the_repair_that_the_message_names_keeps_all_before_the_damage(data):
    damage(the(data, "incr.aof"), b"$900000")
    manifest = re.search(r"-check-aof --fix (\S+)`", refusal_to_start(data))[1]
    (data / "redis-sizes.json").unlink()
    program = find_server()
    tool = program.with_name(program.name.replace("server", "check-aof"))
    subprocess.run([tool, "--fix", manifest], input=b"y\n", capture_output=True, check=True)
    assert count_keys(data) == 75


@pytest.mark.parametrize(
    "tail",
    [SET[:20], TRANSACTION[:-14], b"*3\r\n$3" + bytes(70_000), SET[:-7] + bytes(7)],
    ids=["half a command", "no EXEC", "unwritten blocks", "a value padded with zeros"],
)
def test_an_unfinished_write_is_cut_kept_and_reported(tail, data, caplog):
    path = the(data, "incr.aof")
    path.write_bytes(path.read_bytes() + tail)
    assert count_keys(data) == KEYS
    (copy,) = data.glob("redis-cut-*")
    assert copy.read_bytes() == tail
    assert re.search(f"Cut {len(tail):,} bytes .* in {re.escape(str(copy))}", caplog.text)


def test_damage_to_the_last_confirmed_write_is_not_taken_for_an_unfinished_one(data):
    path = the(data, "incr.aof")
    path.write_bytes(path.read_bytes()[:-7] + bytes(7))
    assert "is damaged after byte" in refusal_to_start(data)


@pytest.mark.parametrize("write", [SET, TRANSACTION])
def test_a_write_cut_short_at_any_byte_is_not_taken_for_damage(write):
    assert all(aof._is_one_write(write[:size]) for size in range(1, len(write)))
    assert not aof._is_one_write(write[:-3] + b"\r\n" + TRANSACTION)
