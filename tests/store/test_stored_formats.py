"""What any release stored must open whole in this version."""

import json
from datetime import datetime

import pytest

from tests.support.authenticator import Authenticator
from tests.support.capture_format import FOLDER, PASSKEY, what_is_shown
from tests.support.client import Player
from tests.support.site import Site
from tests.support.stored import SHORT_LIVED, keys_with_a_ttl, redis_of, unlisted_keys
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
        # Releases 1.0 and 1.1 counted no uptime, and gave every key a TTL.
        if "golf:uptime" not in dump or SHORT_LIVED.match(key):
            redis.expire(key, 86_400)


def site_holding(fixture, redis_server):
    """Not yet started."""
    site = Site(redis_url=redis_server.url, clock=True)
    site.set_time(datetime.fromisoformat(fixture["moment"]))
    restore(redis_of(site), fixture["redis"])
    return site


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


def check_ways_in(site, key, signed_out_cookie, merged_cookie):
    with_key, with_passkey = Player(site), Player(site)
    with_key.post("/api/key/redeem/", {"key": key})
    options = with_passkey.post("/api/passkey/redeem/options/").json()
    passkey = Authenticator(origin=site.url, **PASSKEY).get(options)
    with_passkey.post("/api/passkey/redeem/", {"credential": passkey})

    for device in (with_key, with_passkey, Player(site, merged_cookie)):
        assert device.json("/api/progress/")["name"] == "Zoë"
    assert "Zoë" not in Player(site, signed_out_cookie).get("/api/progress/").text


@pytest.mark.parametrize("sample", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_stored_data_opens_whole_and_can_be_played_on(sample, redis_server, open_socket):
    fixture = json.loads(sample.read_text(encoding="utf-8"))
    with site_holding(fixture, redis_server) as site:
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
        if "ways_in" in fixture:
            check_ways_in(site, **fixture["ways_in"])
