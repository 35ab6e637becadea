"""Names that stay off: the host's lock, the search, and the names that strangers see."""

import secrets

import pytest
from django.core.management import CommandError

from game.players import account, merging, names
from game.web.wording.catalog import word
from tests.features.daily.moderating import moderator
from tests.support.client import Player
from tests.support.in_process import new_caller, stored_player
from tests.support.stored import id_of


def named(site, name):
    player = Player(site)
    assert player.post("/api/name/", {"name": name}).status == 200
    return player


def test_a_locked_name_stays_off_until_it_is_unlocked(clocked):
    moderate, player = moderator(clocked, clocked.noon), named(clocked, "Rude")
    download = named(clocked, "Ruder").get("/api/export/").text.encode()
    generated = word(names.generated(id_of(player)))

    assert generated in moderate("lock-name", id_of(player))
    refusal = player.post("/api/name/", {"name": "Rude"})
    assert refusal.json()["code"] == "not_allowed"
    assert "locked your name" in refusal.json()["message"]
    assert player.post("/api/import/", download).status == 200
    assert player.post("/api/stats/reset/").status == 200
    moderate("remove-name", id_of(player))
    assert player.json("/api/progress/")["name"] == generated
    assert moderate("find", generated).endswith("(locked)\n")

    moderate("unlock-name", id_of(player))
    assert player.post("/api/name/", {"name": "Kind"}).json()["name"] == "Kind"
    with pytest.raises(CommandError):
        moderate("lock-name", secrets.token_hex(16))


@pytest.mark.parametrize("locked_survives", [True, False])
async def test_a_lock_outlasts_a_merge(services, locked_survives):
    locked, other = new_caller(services), new_caller(services)
    for caller in (locked, other):
        await account.rename(caller, "Rude")
    await account.remove_name(locked, lock=True)
    source, survivor = (other, locked) if locked_survives else (locked, other)

    await merging.merge(services, source.player_id, survivor.player_id)

    player = await stored_player(survivor)
    assert (player.name, player.is_name_locked) == (None, True)


def test_a_player_is_found_by_any_name_that_is_shown(clocked):
    moderate = moderator(clocked, clocked.noon)
    sam, other_sam, samuel = (id_of(named(clocked, name)) for name in ("Sam", "sam", "Samuel"))

    def found(*words):
        return [line.split()[0] for line in moderate("find", *words).splitlines()]

    assert found("S\N{CYRILLIC CAPITAL LETTER A}M") == [*sorted([sam, other_sam]), samuel]
    assert found(f"Sam #{names.number_of(sam)[:8]}") == [sam]
    assert found(*word(names.generated(samuel), "de").split()) == [samuel]
    with pytest.raises(CommandError, match="No player has that name"):
        found("Alex")


async def test_the_host_chooses_which_names_strangers_see(services, caller):
    player = caller.player_id
    await account.rename(caller, "Rude")
    assert await names.load_public(services, [player]) == {player: "Rude"}
    services.public_names = "generated"
    assert await names.load_public(services, [player]) == {player: names.generated(player)}
    assert await names.load(services.redis, [player]) == {player: "Rude"}
