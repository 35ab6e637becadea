"""What any release stored must open whole in this version."""

import json
from datetime import datetime

import pytest

from tests.support.capture_format import FOLDER, what_is_shown
from tests.support.client import Player
from tests.support.site import Site
from tests.support.stored import keys_with_a_ttl, redis_of, unlisted_keys
from tests.support.waiting import wait_until


def restore(redis, dump):
    write = {
        "string": redis.set,
        "hash": lambda key, value: redis.hset(key, mapping=value),
        "list": lambda key, value: redis.rpush(key, *value),
        "set": lambda key, value: redis.sadd(key, *value),
        "zset": redis.zadd,
    }
    for key, typed in dump.items():
        ((kind, value),) = typed.items()
        write[kind](key, value)
        redis.expire(key, 86_400)


def as_far_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in old.keys() & new.keys()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def without_wording(shown):
    """A share text's second line words the result, which is compared in its own fields."""

    def trim(fields):
        if isinstance(fields.get("share"), str):
            heading, _, *grid = fields["share"].splitlines()
            fields["share"] = [heading, *grid]
        return fields

    return json.loads(json.dumps(shown), object_hook=trim)


@pytest.mark.parametrize("sample", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_stored_data_opens_whole_and_can_be_played_on(sample, redis_server, open_socket):
    fixture = json.loads(sample.read_text(encoding="utf-8"))
    site = Site(redis_url=redis_server.url, clock=True)
    site.set_time(datetime.fromisoformat(fixture["moment"]))
    restore(redis_of(site), fixture["redis"])
    with site:
        player = Player(site, fixture["cookie"])

        wait_until(lambda: not keys_with_a_ttl(redis_of(site)), "the first sweep")
        assert unlisted_keys(redis_of(site)) == []

        shown = what_is_shown(player, fixture["round"])

        recorded = without_wording(fixture["shown"])
        # It repeated "difficulty", and the changelog gives the upgrade step.
        recorded["daily"].pop("level", None)
        assert as_far_as(recorded, without_wording(shown)) == recorded
        for address, answer in fixture.get("answers", {}).items():
            # A club's members with no place now come last.
            for rows in answer.get("week", {}).values():
                rows.sort(key=lambda row: row["place"] is None)
            assert as_far_as(answer, player.json(address)) == answer
        for address in shown["export"]["replays"]:
            assert Player(site).get(address).status == 200
        tab = open_socket(player)
        assert (tab.do("open")["moves"], tab.act("redo")["waste"]) == (2, "4H")
        hole = tab.do("tee", round=fixture["round"])
        assert (hole["hole"]["number"], hole["stock"]) == (2, 15)
        redeemed = Player(site).post("/api/transfer/redeem/", {"code": fixture["transfer"]})
        assert redeemed.json()["name"] == "Zoë"
