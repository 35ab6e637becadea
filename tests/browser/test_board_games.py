"""Choosing an ordinary deal, ending it, and the coach."""

from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, Board
from tests.known import ANSWERS

LONGEST_NUMBER = "9" * 20


def link(board, name):
    return board.ending.get_by_role("link", name=name)


def test_the_deal_screen_takes_a_number_and_remembers_the_rules(board):
    board.action("new").click()
    board.page.get_by_label("Relaxed").check()
    number = board.page.get_by_label("Deal number")
    for bad in ("0", "-3", "1.5", "nun", LONGEST_NUMBER + "9"):
        number.fill(bad)
        board.press("Enter")
        expect(board.dialog.get_by_role("alert")).to_contain_text("up to 20 digits")
        expect(number).to_have_value(bad)
    number.fill(f" #{int(LONGEST_NUMBER):,} ")
    board.press("Enter")
    board.shows_deal(f"Relaxed +Deal {LONGEST_NUMBER}")

    board.reload()
    board.action("new").click()
    address = f"/deal/{LONGEST_NUMBER}/?rules=relaxed"
    expect(board.dialog.get_by_role("link")).to_have_attribute("href", address)
    board.press("Escape", "n")
    expect(board.page.locator(".game")).not_to_contain_text(LONGEST_NUMBER)
    board.shows_deal("Relaxed")
    board.deal_number("ms906")
    board.shows_deal("Deal 906 *No level")


def test_a_game_in_progress_is_not_replaced_without_asking(board):
    board.click("AC")
    board.press("n")
    expect(board.dialog).to_contain_text("not won yet. A new deal gives it up.")
    board.press("Enter")
    board.action("new").click()
    expect(board.dialog).to_contain_text("not won yet. A new deal gives it up.")
    board.settled()

    board.page.goto("/deal/906/")
    board.button("Keep playing").click()
    expect(board.page).to_have_url("/")
    board.shows(waste="AC")

    board.page.goto("/deal/906/")
    board.button("Play it").click()
    board.shows(waste="5S")
    expect(board.page).to_have_url("/deal/906/")


def test_a_hint_marks_its_whole_run_and_gives_the_reason_and_the_chance(board):
    board.key_in("draw", "draw")
    board.settled()
    position = board.ask("open")["board"]
    hint = board.ask("hint", game=position["game"], version=position["version"])
    board.press("h")
    for place in (board.notice, board.said):
        expect(place).to_contain_text(hint["reason"].rstrip("."))
        expect(place).to_contain_text(f"{hint['win_chance']:.0%}")
    numbers = board.page.eval_on_selector_all(
        "[data-run]", "all => Object.fromEntries(all.map(c => [c.dataset.card, +c.dataset.run]))"
    )
    assert len(numbers) > 1
    assert numbers == {card: place for place, card in enumerate(hint["run"], 1)}
    named = board.page.eval_on_selector_all(".is-named", "all => all.map(c => c.dataset.card)")
    assert set(named) == set(hint["named"]).intersection(board.cards()) - set(hint["run"])
    marked = board.page.locator(".is-hinted")
    marked.click()
    board.shows(moves=3, waste=hint["move"])
    expect(marked).to_have_count(0)

    board.settled()
    board.wire("hold()")
    board.press("h")
    board.until("wire.held.some(frame => JSON.parse(frame).type === 'hint')")
    board.press("Space")
    board.wire("release()")
    board.settled()
    expect(marked, "that hint was for a position already left").to_have_count(0)
    expect(board.notice).to_be_empty()


def test_hindsight_says_that_it_looks_at_the_stock_and_rewinds_to_a_winnable_position(board):
    board.skip_through(*["draw"] * 10)
    board.press("w")
    expect(board.dialog).to_contain_text("Looking at the stock")
    board.button("Rewind").click()
    board.shows(status="playing")
    board.menu("Can this still be won?")
    expect(board.notice).to_contain_text("Yes. Looking at the stock")

    board.skip_through(*["draw"] * 10)
    board.press("w")
    expect(board.button("Rewind")).to_be_visible()
    board.ask("new", rules="classic", deal="4")
    expect(board.dialog, "the game was replaced elsewhere").to_have_count(0)
    board.shows_deal("Deal 4")
    expect(board.page).to_have_url("/")
    assert len(board.sent("rewind")) == 1


def test_restart_says_what_it_did_and_offers_one_step_back(board):
    dealt = board.cards()
    board.key_in(*DEAL_2["moves"][:6])
    board.action("restart").dblclick()
    board.shows(moves=0, score=0, stock=16)
    assert board.cards() == dealt
    expect(board.notice).to_contain_text("Restarted")
    board.notice.get_by_role("button", name="Back to move 6").click()
    board.shows(moves=6)
    board.action("restart").click()
    board.reload()
    board.action("undo").click()
    board.shows(moves=6)
    board.action("restart").click()
    board.action("redo").click()
    board.shows(waste=DEAL_2["moves"][0])


def test_the_win_panel_breaks_the_score_down_shares_a_replay_and_counts_the_streak(board):
    board.visit("/deal/2/?beat=590")
    board.shows_deal("Beat 590")
    board.win()
    board.shows(status="won", score=DEAL_2["score"], moves=len(DEAL_2["moves"]))
    expect(board.ending).to_contain_text("Course cleared")
    expect(board.ending).to_contain_text("You beat 590.")
    cards, chains, stock, score = map(int, board.ending.locator("dd").all_inner_texts())
    assert (cards, stock) == (350, 5 * (16 - DEAL_2["moves"].count("draw")))
    assert cards + chains + stock == score == DEAL_2["score"]
    game = board.ask("open")["board"]["game"]
    expect(link(board, "Review")).to_have_attribute("href", f"/review/{game}/")
    for name in ("draw", "undo", "redo", "hint", "restart", "new"):
        expect(board.action(name)).to_have_count(1)
    assert board.cards() == [DEAL_2["moves"][-1]]
    board.press("w")
    expect(board.notice).to_have_text("You have already won this game.")

    board.page.evaluate("void (navigator.share = async ({text}) => { window.shared = text })")
    board.ending.get_by_role("button", name="Share").click()
    board.until("window.shared")
    text, url = board.page.evaluate("shared").splitlines()
    assert text == "Golf Solitaire: Cleared, 595 points"
    assert "/replay/" in url
    assert board.page.request.get(url).ok

    board.reload()
    board.shows(status="won")
    board.action("undo").click()
    expect(board.ending).to_be_hidden()
    board.action("redo").click()
    board.page.goto("/deal/2/?rules=classic&beat=595")
    board.shows(moves=0)
    board.win()
    expect(board.ending).to_contain_text("Your best score. 2 wins in a row. You matched 595.")


def test_the_address_follows_the_game_and_the_question_is_about_the_one_at_stake(board):
    board.win()
    board.shows(status="won")
    old = f"/game/{board.ask('open')['board']['game']}/"
    board.visit(old)
    board.deal_number("4")
    board.press("Space", "Space")
    expect(board.page).to_have_url("/")
    board.reload()
    board.shows(moves=2)

    board.visit(old)
    board.ending.get_by_role("button", name="New deal").click()
    expect(board.dialog).to_contain_text(
        "another game in progress: Classic, deal 4. A new deal ends your win streak of 1 game."
    )
    board.button("New deal").click()
    board.settled()
    assert board.stats()["streak"] == 0


def test_a_loss_says_until_when_it_could_be_won_and_goes_back_there(board):
    board.draw_out()
    board.shows(status="stuck")
    expect(board.ending.get_by_role("heading")).to_have_text(
        f"{len(board.cards()) - 1} cards left."
    )
    game = board.ask("open")["board"]
    move = board.ask("winnable", game=game["game"], version=game["version"])["rewind_to"]
    truth = f"before move {move + 1}." if move else "with another first move."
    expect(board.ending).to_contain_text(f"It could be won {truth}")
    board.press("Space")
    expect(board.notice).to_have_text("The stock is empty. No moves are left.")
    board.press("Escape")
    expect(board.ending).to_be_hidden()
    board.press("Enter")
    board.ending.locator(".ending-truth button").click()
    board.shows(status="playing", moves=move)

    board.draw_out()
    board.visit("/deal/8/")
    board.shows_deal("Deal 8")
    assert {command["game"] for command in board.sent("winnable")} <= {game["game"]}


def test_a_loss_adds_up_the_day_says_what_is_at_stake_and_deals_in_one_tap(board):
    board.win()
    board.deal_number("4")
    board.draw_out()
    expect(board.ending).to_contain_text("Won 1 of 2 today")
    expect(board.ending).to_contain_text("A new deal ends your win streak of 1 game.")
    expect(board.ending.locator("dl")).to_be_hidden()
    expect(board.ending.locator(".ending-truth button")).to_be_visible()
    expect(board.ending.locator(".ending-daily")).to_be_visible()
    board.page.set_viewport_size({"width": 320, "height": 568})
    assert board.ending.evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    board.ending.locator(".primary", has_text="New deal").click()
    board.shows(moves=0)


def test_a_pause_or_a_dialog_hides_the_cards_and_stops_the_servers_clock(board):
    def clock_runs(is_running):
        last = "wire.received.findLast(frame => frame.board).board"
        board.until(f"{last}.running === {str(is_running).lower()}")

    board.key_in("AC")
    clock_runs(True)
    for resume in (board.action("pause").click, lambda: board.press("u")):
        board.action("pause").click()
        expect(board.card("AC")).to_be_hidden()
        clock_runs(False)
        resume()
        expect(board.card("AC")).to_be_visible()
        clock_runs(True)
    board.shows(moves=1)

    board.press("?")
    expect(board.card("AC").locator("svg").first).to_have_css("opacity", "0")
    clock_runs(False)
    board.press("Escape")
    clock_runs(True)

    board.press("b")
    expect(board.page.get_by_role("button", name="Resume")).to_be_focused()
    board.deal_number("4")
    expect(board.waste).to_be_visible()


def test_the_keys_of_other_programs_work_with_single_key_shortcuts_off(warm_page):
    board = Board(warm_page(**CALM), hasPlayed=True, shortcuts=False)
    board.card("AC").click(button="right")
    board.shows(moves=1, waste="3S")
    for undo, redo in (("Control+z", "Control+y"), ("Meta+z", "Meta+Shift+Z")):
        board.press(undo)
        board.shows(moves=0)
        board.press(redo)
        board.shows(moves=1)
    board.press("F2")
    expect(board.dialog).to_contain_text("Deal a new game?")


def test_hopeless_deals_are_owned_up_to_and_three_losses_bring_an_easier_level(board):
    lost = [str(a["deal"]) for a in ANSWERS if a["classic"]["best_score"] is None][:3]
    easier = board.ending.get_by_role("button", name="Try an Easy deal")
    for deal in lost:
        expect(easier).to_be_hidden()
        board.deal_number(deal)
        board.draw_out()
        expect(board.ending).to_contain_text("No one could have won this deal.")
    board.page.set_viewport_size({"width": 320, "height": 568})
    expect(board.ending).to_be_in_viewport(ratio=1)
    assert board.ending.evaluate("panel => panel.scrollHeight <= panel.clientHeight")
    board.press("w")
    expect(board.dialog).to_contain_text("could never be won")
    board.press("Escape")
    # With no moves and no streak there is nothing to ask about.
    easier.click()
    expect(board.page.locator(".level")).to_have_text("Easy")
    board.shows(moves=0)
