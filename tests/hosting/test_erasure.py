"""An erase reaches the private Redis's files."""

from golfsite.embedded.rewrite import MIN_REST_SECONDS, ErasureWatcher


def files_with(text, data):
    return [path for path in data.rglob("*") if path.is_file() and text in path.read_bytes()]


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
