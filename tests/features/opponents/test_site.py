"""The list of opponents, and watching their games, through a real server."""

from datetime import timedelta

from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.rules import Rules
from game.features.opponents import jobs
from game.features.opponents.roster import BY_ID
from tests.browser.pages.dailies import deal_around
from tests.features.history.test_api import moves_in
from tests.support.client import Player


def test_the_list_needs_no_cookie(site):
    visitor = Player(site)
    visitor.cookies.clear()
    listed = visitor.json("/api/opponents/")["opponents"]

    assert [each["id"] for each in listed] == list(BY_ID)
    assert (listed[0]["name"], listed[-1]["name"]) == ("Divot Bot", "The coach")
    assert listed[-1]["handicap"] == {"classic": 0, "relaxed": 0, "strict": 0}
    assert all(visitor.get(each["picture"]).status == 200 for each in listed)


def test_a_game_can_be_watched_by_whoever_has_finished_the_deal(tab):
    game = tab.do("new", rules="relaxed", deal="5")["game"]
    assert tab.player.get(f"/watch/{game}/driver/").status == 404

    tab.play_greedily()
    dealt = History.dealt(numbered_deck(5), Rules.RELAXED)
    played = dealt.after_all(jobs.play_out((dealt.position, BY_ID["driver"].style)))
    assert moves_in(tab.player.get(f"/watch/{game}/driver/").text)["line"] == played.line
    assert tab.player.get(f"/watch/{game}/nobody/").status == 404
    assert Player(tab.player.site).get(f"/watch/{game}/driver/").status == 404


def test_a_hole_is_hidden_until_it_is_handed_in(tab):
    code = tab.ask("round", rules="classic", holes=1)["round"]
    game = tab.do("tee", round=code)["game"]
    tab.play_greedily()
    assert tab.player.get(f"/watch/{game}/divot/").status == 404

    tab.act("hand_in")
    assert tab.player.get(f"/watch/{game}/divot/").status == 200


def test_a_daily_is_hidden_while_it_is_sealed(clocked, open_socket):
    tab = open_socket(clocked)
    deal_around(clocked, clocked.noon.date())
    game = tab.do("daily", rules="relaxed")["game"]
    tab.play_greedily()
    refused = tab.player.get(f"/watch/{game}/divot/")
    assert (refused.status, 'id="moves"' in refused.text) == (403, False)

    clocked.set_time(clocked.noon + timedelta(days=2))
    assert tab.player.get(f"/watch/{game}/divot/").status == 200
