"""Nothing is confirmed that a failover could lose."""

import pytest

from game.model.errors import UnavailableError
from game.store import primary
from game.store.client import RedisClient
from tests.support.redis_servers import RedisServer
from tests.support.waiting import wait_until


@pytest.fixture
def replica(redis_server, monkeypatch):
    monkeypatch.setattr(primary, "_WAIT_MS", 50)
    with RedisServer() as server:
        server.command("REPLICAOF", "127.0.0.1", redis_server.port)
        wait_until(lambda: redis_server.has_replica, "the replica to connect")
        yield server


@pytest.fixture
async def connect(redis_server):
    clients = []
    yield lambda: clients.append(RedisClient([redis_server.url])) or clients[-1]
    for client in clients:
        await client.close()


async def confirmed(redis, *command):
    """As a page would, send it until it is answered."""
    for _ in range(600):
        try:
            return await redis.call(*command)
        except UnavailableError:
            continue
    raise AssertionError("Never confirmed")


async def test_a_write_is_confirmed_only_once_a_replica_has_it(replica, connect):
    redis = connect()
    await confirmed(redis, "SET", "golf:move", 1)
    assert replica.command("GET", "golf:move") == b"1"

    replica.stall()
    for _ in range(4):
        with pytest.raises(UnavailableError):
            await redis.call("SET", "golf:move", 2)
    # A repeated move finds itself stored, perhaps on another worker, and writes nothing.
    with pytest.raises(UnavailableError):
        await connect().call("GET", "golf:move")

    replica.resume()
    assert await confirmed(redis, "GET", "golf:move") == replica.command("GET", "golf:move") == b"2"


async def test_play_goes_on_when_the_last_replica_is_gone(replica, connect, caplog):
    redis = connect()
    await confirmed(redis, "SET", "golf:move", 1)

    replica.kill()

    with pytest.raises(UnavailableError):
        await redis.call("SET", "golf:move", 2)
    assert await confirmed(redis, "GET", "golf:move") == b"2"
    assert "lost its last replica" in caplog.text
