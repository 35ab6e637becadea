import asyncio

from game.store import pubsub
from game.store.client import RedisClient
from game.store.workers import Worker


async def test_the_live_site_hears_no_notice_from_a_copy_in_another_database(redis_url):
    live, copy = (RedisClient([f"{redis_url.removesuffix('/0')}/{number}"]) for number in (1, 2))
    worker, heard, subscribed = Worker(live), asyncio.Queue(), asyncio.Event()
    listening = asyncio.create_task(pubsub.listen(live, worker, heard.put_nowait, subscribed.set))
    await subscribed.wait()

    # A restored copy lists the live site's connections too.
    for redis, name in ((copy, "copy"), (live, "live")):
        notice = pubsub.TopicChanged(name)
        (to_worker,) = pubsub.to_connections(redis, [worker.add_connection()], notice)
        await redis.call(*to_worker)
        await pubsub.broadcast(redis, pubsub.PlayerErased(name))

    first_two = [await heard.get(), await heard.get()]
    listening.cancel()
    await live.close()
    await copy.close()
    assert first_two == [pubsub.TopicChanged("live"), pubsub.PlayerErased("live")]
