"""Clubs through a real server: the commands, pages and JSON, and the host's command."""

from datetime import date, timedelta

import pytest
from django.core.management import CommandError

from game.features.clubs.model import MOST_MEMBERS, Club, club_id
from game.features.clubs.store import club_key
from game.features.daily import store
from game.model.player import Player as StoredPlayer
from game.model.player import Record
from game.players.ids import new_player_id
from game.store import codec, keys
from tests.features.clubs.members import MONDAY_NOON
from tests.features.daily.moderating import moderator
from tests.features.daily.playing import DEAL
from tests.known import known_game
from tests.support.client import Player
from tests.support.site import SHARED_SITE_START, Site
from tests.support.stored import id_of, redis_of

TODAY = SHARED_SITE_START.date()


@pytest.fixture
def code(tab):
    return tab.do("club", name="<b>Family</b>")["club"]


def finish_daily(socket):
    """Returns the strokes that a club counts."""
    socket.do("daily", rules="relaxed")
    end = socket.play_greedily()
    return min(sum(map(len, end["columns"])) or -end["stock"], 10)


def states(frame):
    weekday = date.fromisoformat(frame["today"]).weekday()
    week = frame["weeks"][0]
    return sorted(week["days"][days[weekday]]["state"] for *_, days, _ in week["tables"]["relaxed"])


def test_a_result_on_another_machine_shows_live(tab, code, second_machine, open_socket):
    friend = open_socket(second_machine)
    assert friend.do("join_club", club=code)["type"] == "clubhouse"
    friend.do("daily", rules="relaxed")
    friend.move("draw")
    assert tab.push("clubhouse", lambda frame: states(frame) == ["open", "playing"])

    strokes = finish_daily(friend)

    assert tab.push("clubhouse", lambda frame: states(frame) == ["counted", "open"])
    friend.player.post("/api/name/", {"name": "Bo"})
    assert tab.push("clubhouse", lambda frame: frame["members"][-1]["name"] == "Bo")
    table = tab.player.json(f"/api/club/{code}/")
    row = next(row for row in table["week"]["relaxed"] if row["name"] == "Bo")
    assert (table["name"], list(table["week"])) == ("<b>Family</b>", ["classic", "relaxed"])
    assert (row["you"], row["strokes"]) == (False, [None, None, strokes, *[None] * 4])
    assert row["total"] == 20 + strokes
    assert not any(id_of(friend.player) in frame or "columns" in frame for frame in tab.frames)


def test_a_preview_joins_nobody_and_shows_no_member(site, tab, code, open_socket):
    tab.player.post("/api/name/", {"name": "Secretive"})
    stranger = open_socket(site)

    page = stranger.player.get(f"/club/{code}/")

    assert "Join &lt;b&gt;Family&lt;/b&gt;" in page.text
    assert "Secretive" not in page.text
    assert stranger.player.get(f"/api/club/{code}/").status == 403
    assert stranger.player.get(f"/api/club/{code}/link/").status == 403
    assert stranger.refusal("watch_club", club=code) == "not_allowed"
    assert stranger.refusal("delete_club", club=code) == "not_allowed"
    assert len(tab.do("watch_club", club=code)["members"]) == 1


def test_bad_input_gets_a_clear_error(tab, code):
    for unknown in ("", "nothing", "{x}", code[:8], code[:-1], code + "x"):
        assert tab.refusal("join_club", club=unknown) == "not_found"
    for fields in ({}, {"name": 7}, {"name": ""}, {"name": "Work", "zone": "Mars/Base"}):
        assert tab.refusal("club", **fields) == "bad_message"
    for query in ("zone=Mars/Base", "rules=strict", "date=soon"):
        assert tab.player.get(f"/api/clubs/?{query}").status == 400
    assert tab.player.get("/club/nothing/").status == 404
    assert len(tab.player.json("/api/clubs/")["clubs"]) == 1


def test_a_removed_member_is_told_and_never_gets_the_new_link(site, tab, code, open_socket):
    guest = open_socket(site)
    member = guest.do("join_club", club=code)["members"][1]["id"]

    tab.do("remove_member", club=code, member=member)
    new = tab.do("replace_link", club=code)["club"]

    assert guest.push("club_gone")["club"] == code
    assert new not in "".join(guest.frames)
    assert guest.player.get(f"/club/{code}/").status == 404
    assert f"/club/{new}/" in tab.player.get(f"/club/{code}/").text


def test_a_round_started_for_the_club_is_offered_to_its_members(site, tab, code, open_socket):
    guest = open_socket(site)
    guest.do("join_club", club=code)

    started = tab.do("club_round", club=code, rules="strict", holes=3)["round"]

    offer = guest.push("clubhouse", lambda frame: frame["round"])["round"]
    assert (offer["round"], offer["rules"], offer["holes"]) == (started, "strict", 3)
    assert (offer["players"], offer["joined"], offer["finished"]) == (1, False, False)


@pytest.mark.parametrize("how", ["leave_club", "remove_member"])
def test_a_clubs_round_stops_waiting_for_a_member_who_goes(site, tab, code, open_socket, how):
    guest = open_socket(site)
    member = guest.do("join_club", club=code)["members"][1]["id"]
    (rival := open_socket(site)).do("join_club", club=code)
    started = tab.do("club_round", club=code, holes=1)["round"]
    for each in (tab, rival):
        each.do("join", round=started)
        each.do("tee", round=started)
        each.act("hand_in")
    assert not tab.do("join", round=started)["final"]

    for _ in range(2):
        if how == "leave_club":
            assert guest.do(how, club=code)["type"] == "club_gone"
        else:
            assert len(tab.do(how, club=code, member=member)["members"]) == 2

    assert tab.do("join", round=started)["final"]


def test_a_full_club_of_the_longest_names_opens(site, tab, code):
    family = "\U0001f468\u200d\U0001f469\u200d\U0001f467\u200d\U0001f466"
    redis, key = redis_of(site), club_key(club_id(code))
    club = codec.decode(Club, redis.get(key).encode(), key)
    named = codec.encode(StoredPlayer(record=Record(since_ms=1), name=family * 20))
    for _ in range(MOST_MEMBERS - 1):
        club.add(player := new_player_id(), TODAY)
        redis.set(keys.player(player), named)
    redis.set(key, codec.encode(club))

    members = tab.do("watch_club", club=code)["members"]

    assert sum(member["name"].startswith(family * 20) for member in members) == MOST_MEMBERS - 1
    assert tab.do("ping")["type"] == "pong"
    redis.delete(*map(keys.player, club.players[1:]))


def test_clubs_follow_a_transfer_and_are_in_the_download(site, tab, code):
    phone, link = Player(site), tab.player.post("/api/transfer/").json()["url"]

    phone.post("/api/transfer/redeem/", {"code": link.split("#")[1]})

    (club,) = phone.json("/api/export/")["clubs"]
    assert (club["club"], club["founder"], club["joined"]) == (code, True, str(TODAY))


def test_a_replay_opens_to_members_once_the_deal_is_unsealed(clocked, open_socket):
    deal_key = store.day_key(clocked.noon.date(), "relaxed", "deal")
    redis_of(clocked).set(deal_key, codec.encode(DEAL))
    tab, friend = open_socket(clocked), open_socket(clocked)
    code = tab.do("club", name="Family")["club"]
    member = friend.do("join_club", club=code)["members"][1]["id"]
    friend.do("daily", rules="relaxed")
    friend.move("draw")
    clean = friend.play_greedily()["score"]
    friend.act("restart")
    assert friend.move(*known_game()["moves"])["score"] != clean
    path = f"/club/{code}/replay/{member}/{clocked.today}/relaxed/"

    clocked.set_time(clocked.noon + timedelta(hours=25, minutes=59))
    assert tab.player.get(path).status == 403
    clocked.set_time(clocked.noon + timedelta(hours=26))

    page = tab.player.get(path)
    assert f"Play this deal and beat {clean}" in page.text
    assert Player(clocked).get(path).status == 403
    assert tab.player.get(path.replace("relaxed", "classic")).status == 404


def test_the_host_moderates_a_club(site, tab, code, open_socket):
    moderate = moderator(site, SHARED_SITE_START)
    guest = open_socket(site)
    guest.do("join_club", club=code)
    founder = id_of(tab.player)

    listed = moderate("list-clubs", founder).split()[0]
    assert f"{founder}  founder" in moderate("list-members", f"{site.url}/club/{code}/")
    moderate("remove-club-name", listed)
    moderate("remove-member", code, founder)

    frame = guest.push("clubhouse", lambda frame: len(frame["members"]) == 1)
    assert (frame["name"], frame["you"]) == ("Unnamed club", 0)
    moderate("delete-club", code)
    with pytest.raises(CommandError, match="no club"):
        moderate("delete-club", code)
    assert guest.push("club_gone")


def test_clubs_work_on_a_cluster_across_workers(redis_cluster, open_socket):
    site = Site(redis_url=redis_cluster.nodes[0].url, workers=2, clock=True)
    # Other tests read another day's leaderboards on this cluster.
    site.set_time(MONDAY_NOON)
    with site:
        founder, *friends = [open_socket(site) for _ in range(6)]
        codes = [founder.do("club", name=f"Club {number}")["club"] for number in range(4)]
        for friend in friends:
            for code in codes:
                friend.do("join_club", club=code)

        finish_daily(friends[0])
        friends[1].player.post("/api/erase/")

        for watcher in (founder, *friends[2:]):
            for code in codes:
                assert watcher.push(
                    "clubhouse",
                    lambda frame, code=code: (
                        frame["club"] == code and states(frame) == ["counted", *["open"] * 4]
                    ),
                )
        clubs = founder.player.json("/api/clubs/?rules=relaxed")["clubs"]
        assert [(club["members"], club["played"]) for club in clubs] == [(5, 1)] * 4
        assert founder.do("delete_club", club=codes[0])["type"] == "club_gone"
