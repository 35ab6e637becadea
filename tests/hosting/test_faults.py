from benchmarks.faults.run import run


async def test_every_confirmed_move_counts_once_while_workers_and_redis_are_killed():
    done = await run(seed=1, moves=1200, kills=3, groups_at_once=1)
    assert done["moves"] >= 1200
    assert (done["kills: worker"], done["kills: Redis"], done["kills: whole site"]) == (1, 1, 1)
    for mishap in ("retries", "dropped sockets", "races between tabs", "old commands sent again"):
        assert done[mishap] > 0
    assert done["merges"] == done["players"]
    for played in ("ordinary games", "offline games", "daily games", "hole games", "clubs", "wins"):
        assert done[played] > 0
    for played in ("matches between people", "matches against a computer", "imports"):
        assert done[played] > 0
