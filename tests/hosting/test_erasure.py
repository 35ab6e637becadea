"""An erase reaches the private Redis's files."""

from contextlib import suppress
from pathlib import Path

from golfsite.embedded.rewrite import MIN_REST_SECONDS, ErasureWatcher
from tests.support.client import Player
from tests.support.waiting import wait_until


def files_with(text, data):
    found = []
    for path in filter(Path.is_file, data.rglob("*")):
        with suppress(FileNotFoundError):  # a rewrite has just replaced it
            if text in path.read_bytes():
                found.append(path)
    return found


def test_an_erase_leaves_no_copy_in_the_log_or_beside_it(private_redis):
    data, watcher = private_redis.data, ErasureWatcher(private_redis.aof)
    with private_redis.client() as client:
        watcher.poll(client, 0)
        client.set("golf:name", "Wilhelmina")
        for name in ("redis-cut-1.aof", "redis/temp-rewriteaof-1.aof", "redis/dump.rdb"):
            (data / name).write_text("Wilhelmina")
        client.delete("golf:name")
        watcher.poll(client, 1000)
        assert len(files_with(b"Wilhelmina", data)) == 4

        client.incr("golf:erasures")
        # Another watcher, as after a restart.
        ErasureWatcher(private_redis.aof).poll(client, 0)
    assert files_with(b"Wilhelmina", data) == []


def test_many_erases_share_a_rewrite(private_redis):
    watcher, rewrites = ErasureWatcher(private_redis.aof), []
    with private_redis.client() as client:
        for now in (0, 1, MIN_REST_SECONDS - 1, 1000):
            client.incr("golf:erasures")
            watcher.poll(client, now)
            rewrites.append(client.info("persistence")["aof_rewrites"])
    assert [count - rewrites[0] for count in rewrites] == [0, 0, 0, 1]


def test_a_players_name_leaves_the_disk_when_they_erase_themselves(breakable_site):
    player, data = Player(breakable_site), breakable_site.data_dir
    with player.socket() as socket:
        socket.do("new", rules="classic", deal="2")
        socket.move("AC")
    assert player.post("/api/name/", {"name": "Wilhelmina"}).status == 200
    assert files_with(b"Wilhelmina", data)
    assert player.post("/api/erase/").status == 200
    wait_until(lambda: not files_with(b"Wilhelmina", data), "the name to go")
