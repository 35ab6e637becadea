"""Keys, passkeys, links and devices, as a player meets them."""

import json
import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.pages.games import finish_deal, named, play_round
from tests.browser.pages.test_stats import NO_SOCKET, STORED, agree, line
from tests.support.client import Player

PHONE = {"width": 390, "height": 844}
KEYCHAIN = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


@pytest.fixture
def ada(site):
    """A player with one Classic game."""
    player = named(site, "Ada")
    finish_deal(player)
    return player


def press(page, name):
    page.get_by_role("button", name=name).click()


def enter(page, text):
    page.goto("/enter/")
    page.get_by_label("Key, code or link").fill(text)
    press(page, "Continue")


def key_of(player):
    return player.post("/api/key/").json()["key"]


def leave_a_game_unsent(page):
    """Returns another tab, which has no such trouble."""
    page.goto("/deal/2/")
    expect(page.locator("[data-card=AC]")).to_be_visible()
    page.add_init_script(NO_SOCKET)
    page.reload()
    page.locator("[data-card=AC]").click()
    expect(page.locator("[data-stat=score]")).to_have_text("10")
    other_tab = page.context.new_page()
    page.close()
    return other_tab


def test_a_key_brings_everything_back_with_what_was_played_meanwhile(ada, browse):
    page = browse(ada, "/keep/", viewport=PHONE)
    expect(page.locator("#safety")).to_contain_text("no key or passkey yet")
    expect(page.get_by_role("button", name="Add a passkey")).to_be_hidden()
    press(page, "Make a recovery key")
    expect(page.locator("#safety")).to_contain_text("the recovery key made on")
    key = page.locator("#key").inner_text()
    page.emulate_media(media="print")
    assert (
        page.locator("main").inner_text().split() == page.locator(".key-card").inner_text().split()
    )
    page.emulate_media(media="screen")

    page.context.clear_cookies()
    page.evaluate("localStorage.clear(); indexedDB.deleteDatabase('golf')")
    page = leave_a_game_unsent(page)
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(f"/enter/#{key}")
    expect(page.get_by_role("heading", name="Carry on as Ada?")).to_be_focused()
    expect(page).to_have_url("/enter/")
    expect(page.locator("#holdings li")).to_have_text(["1 game waiting to be sent"])
    press(page, "join them")
    page.get_by_role("link", name="See your statistics").click()
    expect(line(page, "Games played")).to_have_text(["2", "0", "0"])
    expect(page.locator("#shelved")).to_be_hidden()
    assert key[:4] + key[5:9] not in "".join(addresses).replace("-", "")


def test_a_borrowed_device_gives_its_own_player_everything_back(site, ada, browse):
    lender = named(site, "Bea")
    finish_deal(lender, rules="relaxed")
    play_round(lender, holes=3, hand_in=1)
    page = leave_a_game_unsent(browse(lender, "/healthz"))

    enter(page, f"My key: {key_of(ada).lower()}.")
    held = ["2 games, with their", "1 round", "1 game waiting"]
    expect(page.locator("#holdings li")).to_contain_text(held)
    press(page, "keep them apart")
    expect(page.locator("#give-back")).to_be_visible()
    page.goto("/")
    expect(page.locator("[data-card]").first).to_be_visible()
    page.goto("/keep/#devices")
    agree(page, "Forget this device", "Forget")
    expect(page.locator("#given-back")).to_be_visible()
    assert "Ada" not in page.content()

    page.goto("/stats/")
    expect(line(page, "Games played")).to_have_text(["1", "1", "0"])
    assert [ada.stats(rules)["played"] for rules in ("classic", "relaxed")] == [1, 0]


def test_a_passkey_opens_a_forgotten_device_until_a_sign_out_ends_it(site, ada, new_page):
    page = new_page(base_url=(url := site.url.replace("127.0.0.1", "localhost")))
    page.context.add_cookies([{"name": "golf_player", "value": ada.cookie, "url": url}])
    chromium = page.context.new_cdp_session(page)
    chromium.send("WebAuthn.enable")
    chromium.send("WebAuthn.addVirtualAuthenticator", {"options": KEYCHAIN})
    page.goto("/stats/")
    page.get_by_role("link", name="Keys, devices").click()
    for outcome in ("Your passkey is saved", "has your passkey already"):
        press(page, "Add a passkey")
        expect(page.locator("#login-status")).to_contain_text(outcome)

    page.get_by_text("Sign out or forget a device").click()
    agree(page, "Forget this device", "Forget")
    expect(page.get_by_role("heading", name="has forgotten you")).to_be_focused()
    assert (page.evaluate(STORED), page.evaluate("indexedDB.databases()")) == ([], [])
    assert "golf_player" not in [cookie["name"] for cookie in page.context.cookies()]
    page.goto("/enter/")
    press(page, "Use a passkey")
    press(page, "Bring my progress here")
    expect(page.get_by_role("heading", name="Welcome back, Ada")).to_be_focused()

    page.goto("/keep/#devices")
    press(page, "Sign out other devices")
    expect(page.get_by_role("dialog")).to_contain_text("get back in with: 1 passkey")
    page.get_by_label("Also make a new key").check()
    page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    outcome = re.compile(r"is signed out\. [^:]+: the recovery key (?!.*passkey)")
    expect(page.locator("#device-status")).to_have_text(outcome)
    expect(page.locator("#key")).to_be_visible()
    assert ada.get("/api/stats/").status == 403
    page.goto("/enter/")
    press(page, "Use a passkey")
    press(page, "join them")
    expect(page.locator("#join-status")).to_contain_text("opens nothing")


def test_a_signed_out_device_is_told_so_and_keeps_its_unsent_game(site, ada, browse):
    key, page = key_of(ada), leave_a_game_unsent(browse(ada, "/healthz"))
    ada.post("/api/sign-out-others/")
    page.goto("/")
    dialog = page.get_by_role("dialog", name="This device was signed out")
    expect(dialog).to_contain_text("Nothing is erased")
    assert ada.stats()["played"] == 1

    enter(page, key)
    press(page, "Bring my progress here")
    page.get_by_role("link", name="See your statistics").click()
    expect(line(page, "Games played")).to_have_text(["2", "0", "0"])

    page.goto("/daily/")
    expect(page.locator("#headline")).not_to_be_empty()
    ada.post("/api/sign-out-others/")
    expect(dialog).to_be_visible()


def test_a_transfer_happens_once_only_when_confirmed_and_despite_a_lost_reply(site, ada, browse):
    def lose_reply(route):
        assert other.post("/api/transfer/redeem/", route.request.post_data_json).status == 200
        route.abort()

    page = browse(ada, "/healthz")
    page.clock.install()
    page.goto("/keep/#transfer")
    press(page, "Make a transfer link")
    expect(page.get_by_text("works only on this computer")).to_be_visible()
    link = page.get_by_role("textbox", name="open this link").input_value()
    page.clock.fast_forward("10:00")
    expect(page.locator("#link-status")).to_contain_text("run out")
    expect(page.get_by_role("img", name="QR code")).to_be_hidden()

    other = Player(site)
    finish_deal(other, rules="relaxed")
    phone = browse(other, "/stats/")
    expect(line(phone, "Games played")).to_have_text(["0", "1", "0"])
    phone.goto(f"{link}).")
    phone.route("**/redeem/", lose_reply, times=1)
    press(phone, "join them")
    expect(phone.locator("#join-status")).to_contain_text("out of reach")
    press(phone, "join them")
    expect(phone.get_by_role("heading", name="Welcome back, Ada")).to_be_focused()
    expect(phone).to_have_url("/transfer/")
    phone.get_by_role("link", name="See your statistics").click()
    expect(line(phone, "Games played")).to_have_text(["1", "1", "0"])
    expect(phone.locator("#shelved")).to_be_hidden()

    page.context.clear_cookies()
    page.goto(link)
    press(page, "Bring my progress here")
    expect(page.locator("#join-status")).to_contain_text("expired or has been used")


def test_a_replay_is_withdrawn_and_a_download_is_put_back(ada, browse):
    replay = ada.post("/api/replay/", {"game": finish_deal(ada, deal="4")["game"]}).json()["url"]
    page = browse(ada, "/healthz")
    enter(page, f"See ({replay.replace('127.0.0.1', 'old.example')})")
    expect(page).to_have_url(replay)
    page.goto("/keep/#replays")
    expect(page.locator("#replay-list a")).to_have_text("Deal 4")
    press(page, "Withdraw")
    expect(page.locator("#replay-status")).to_contain_text("no longer works")
    assert page.request.get(replay).status == 404

    page.get_by_text("Download, or put").click()
    with page.expect_download() as download:
        press(page, "Download my data")
    whole = download.value.path().read_bytes()
    assert json.loads(whole)["name"] == "Ada"
    page.context.clear_cookies()
    page.reload()
    page.get_by_text("Download, or put").click()
    for content, outcome in ((whole[:-40], "cut short"), (whole, "2 games on record")):
        with page.expect_file_chooser() as chooser:
            press(page, "Put a download back")
        chooser.value.set_files({"name": "golf.json", "mimeType": "text/plain", "buffer": content})
        expect(page.locator("#file-status")).to_contain_text(outcome)


def test_a_key_is_offered_after_a_game_on_the_third_day(course, browse):
    player = Player(course)
    game = finish_deal(player)["game"]
    for day in range(2):
        assert player.post("/api/key/offer/").json() == {"is_due": False}
        course.set_time(course.noon + timedelta(days=day + 1))
    with player.socket() as socket:
        socket.do("open", game=game)
        socket.act("undo")
    page = browse(player, f"/game/{game}/")
    page.locator("[data-action=redo]").click()
    page.locator(".install-offer").get_by_role("link", name="Keep your progress").click()
    expect(page).to_have_url("/keep/")
