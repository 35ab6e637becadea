"""The review page, held against the frame that the server gives for the same game."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from game.engine.cards import rank_of
from game.engine.deals import numbered_deck
from game.engine.position import Position
from game.engine.rules import Rules
from game.web.wording.cards import card_name
from tests.browser.board import CALM
from tests.browser.pages.games import finish_deal
from tests.browser.pages.reviews import await_review, press
from tests.support.client import Player

BEST_OF_DEAL_2 = """AH draw 4H draw draw 8H 7S 6S draw draw 4S draw 2D AC draw draw draw draw 9D
    8C 9S TC JC QH KS draw draw 6H 5C 4C 5D 6C 7C 8S 9C TD JD QD KC QS JS draw 2C 3C 4D draw 6D
    draw draw QC KD"""
CARDS_IN_SIGHT = """board => [...board.querySelectorAll("[data-card]:not([hidden])")]
    .map((card) => card.dataset.card)"""
HEIGHT_OF_A_STEP = """() => {
    const boxes = [...document.querySelectorAll("#replay-board, .stepper, #commentary")]
        .map((part) => part.getBoundingClientRect());
    return Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
}"""


def percent(chance):
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def after(moves):
    """Deal 906 as the engine has it."""
    position = Position.dealt(numbered_deck(906), Rules.CLASSIC)
    for move in moves:
        position = position.after(move)
    return position


def moves_of(line):
    cards = zip(line["line"], line["pile"][1:], strict=True)
    return ["draw" if source == "d" else card for source, card in cards]


def assert_shows(diagram, position):
    label = diagram.get_attribute("aria-label")
    assert f"Waste: {card_name(position.waste)}." in label
    assert f"Score {position.score:,}." in label
    in_columns = {card for column in position.columns for card in column}
    on_waste = set(diagram.evaluate(CARDS_IN_SIGHT)) - in_columns
    assert position.waste in on_waste
    assert len(on_waste) <= 2
    assert len(diagram.evaluate(CARDS_IN_SIGHT)) == len(in_columns) + len(on_waste)


def marks(diagram):
    return {
        mark.inner_text(): mark.get_attribute("data-move")
        for mark in diagram.locator("[data-move]").all()
    }


@pytest.fixture(scope="module")
def lost(site):
    """Deal 906, which the coach wins, thrown away by always taking the first card that fits."""
    player = Player(site)
    game = finish_deal(player, "906")["game"]
    with player.socket() as socket:
        review = socket.do("review", game=game)
    moves = [step["move"] for step in review["steps"]]
    return SimpleNamespace(player=player, path=f"/review/{game}/", moves=moves, **review)


@pytest.fixture
def page(lost, browse):
    page = browse(lost.player, lost.path, **CALM)
    await_review(page)
    return page


def test_the_verdict_the_figures_three_moments_and_hindsight_agree_with_the_grades(page, lost):
    mistakes = sum(step["mistake"] for step in lost.steps)
    expect(page.locator("#verdict")).to_have_text("You had a better chance than you took")
    expect(page.locator("#story")).to_have_text(
        f"You left 2 cards. The coach won this deal. You made {mistakes} mistakes."
    )
    coach, decisions, luck, you = map(int, page.locator("#account td").all_inner_texts())
    assert (coach, you, coach + decisions + luck) == (0, 2, 2)
    assert decisions == round(sum(step["cards_cost"] for step in lost.steps))

    page.get_by_text("Your moves as a table").click()
    chances = [percent(step["chance"]) for step in lost.steps if step["move"] == "draw"]
    drawn = page.locator("#move-rows td:nth-child(3)").all_inner_texts()
    assert [text for text in drawn if text] == chances

    costliest = max(range(len(lost.steps)), key=lambda at: lost.steps[at]["cost"])
    expect(page.locator("#moments h3").first).to_contain_text(f"Move {costliest + 1}:")
    expect(page.locator("#moments li")).to_have_count(3)
    for item in page.locator("#moments li").all():
        at = int(re.search(r"Move (\d+)", item.get_by_role("heading").inner_text())[1]) - 1
        step, diagram = lost.steps[at], page.locator("#replay .diagram")
        item.get_by_role("button", name="Show me").click()
        expect(page.locator("#commentary")).to_contain_text(step["better"]["reason"])
        expect(page.locator("#commentary .run")).to_have_count(2)
        assert_shows(diagram, after(lost.moves[:at]))
        assert list(marks(diagram).values()) == [step["move"], step["better"]["move"]]
        length = len(step["better"]["run"])
        expect(diagram.locator(".diagram-order")).to_have_count(length if length > 1 else 0)

    panel = page.get_by_role("region", name="In hindsight")
    expect(panel).to_contain_text(f"the win went at move {lost.last_winnable + 1}.")
    panel.get_by_role("button", name="Show that move").click()
    expect(page.get_by_role("button", name="Next move")).to_be_focused()
    assert_shows(page.locator("#replay .diagram"), after(lost.moves[: lost.last_winnable]))


def test_buttons_keys_the_slider_and_the_chart_all_step_and_a_step_fits_a_phone(page, lost):
    def is_at(moves):
        expect(page.get_by_role("slider")).to_have_value(str(moves))
        assert_shows(page.locator("#replay .diagram"), after(lost.moves[:moves]))

    page.keyboard.press("ArrowLeft")
    is_at(0)
    page.get_by_role("button", name="Next move").click()
    page.keyboard.press("ArrowRight")
    is_at(2)
    page.get_by_role("button", name="Previous move").click()
    is_at(1)
    page.get_by_role("slider").fill("20")
    page.get_by_role("slider").press("ArrowRight")
    is_at(21)
    plot = page.locator("#chart-plot")
    plot.click(position={"x": plot.bounding_box()["width"] * 30.5 / len(lost.moves), "y": 20})
    is_at(30)
    page.get_by_role("button", name="The end").press("Enter")
    is_at(len(lost.moves))
    expect(page.get_by_role("button", name="The end")).to_be_focused()
    expect(page.locator("#commentary")).to_contain_text("2 cards left")
    expect(page.locator("#question")).to_be_hidden()

    for width, height in ((320, 568), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        for at in (at for at, step in enumerate(lost.steps) if step["mistake"]):
            page.get_by_role("slider").fill(str(at))
            assert page.evaluate(HEIGHT_OF_A_STEP) <= height, (width, at)


def assert_opens_where_it_parts_and_runs_to_its_end(page, lost, label):
    moves, diagram = moves_of(getattr(lost, label.lower())), page.locator("#replay .diagram")
    parting = next(at for at, move in enumerate(moves) if move != lost.moves[at])
    page.get_by_role("slider").fill("9")
    page.get_by_role("radio", name=label).check()
    assert_shows(diagram, after(moves[:parting]))
    assert marks(diagram) == {"You": lost.moves[parting], label: moves[parting]}
    expect(page.locator("#question")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    assert_shows(diagram, after(moves[: parting + 1]))
    page.get_by_role("slider").fill("25")
    assert_shows(diagram, after(moves[:25]))
    page.get_by_role("button", name="The end").click()
    assert_shows(diagram, after(moves))
    page.get_by_role("radio", name="Your line").check()
    assert_shows(diagram, after(lost.moves[:9]))


def test_the_other_lines_can_be_followed_and_the_address_keeps_the_place(page, lost):
    for label in ("Coach", "Best"):
        assert_opens_where_it_parts_and_runs_to_its_end(page, lost, label)

    page.get_by_role("radio", name="Coach").check()
    page.get_by_role("slider").fill("25")
    expect(page).to_have_url(f"{lost.path}?line=coach&move=26")
    page.reload()
    expect(page.get_by_role("radio", name="Coach")).to_be_checked()
    assert_shows(page.locator("#replay .diagram"), after(moves_of(lost.coach)[:25]))


def test_try_again_asks_for_a_better_move_plays_on_and_comes_back(page, lost):
    at, step = max(enumerate(lost.steps), key=lambda pair: pair[1]["cost"])
    page.get_by_role("slider").fill(str(at))
    # The shuffle then puts the cards in the order of their ranks.
    page.add_init_script("Math.random = () => 0")
    page.get_by_role("link", name="Find a better move").last.click()
    heading, start = page.locator("#heading"), after(lost.moves[:at])
    expect(page.locator("#facts")).to_contain_text(f"Move {at + 1} of {len(lost.moves)}")

    press(page, start, step["move"])
    expect(page.locator("#words")).to_contain_text("That is the move you made in the game.")
    press(page, start, step["better"]["move"])
    expect(heading).to_have_text("Yes, that is the coach’s move")
    expect(page.locator("#words")).to_contain_text(step["better"]["reason"])

    stock, drawn = page.locator('[data-stat="stock"]'), []
    for left in reversed(range(len(start.after(step["better"]["move"]).stock))):
        page.keyboard.press("Space")
        expect(stock).to_have_text(str(left))
        drawn.append(page.locator(".waste [data-card]").get_attribute("data-card"))
    assert set(drawn) <= set(start.stock)
    assert drawn == sorted(drawn, key=rank_of) != list(start.stock[-len(drawn) :])

    again = page.get_by_role("button", name="Try again")
    end = replace(start.after(step["better"]["move"]), waste=drawn[-1], stock=())
    while end.playable:
        press(page, end, end.playable[0])
        end = end.after(end.playable[0])
    again.click()
    expect(heading).to_have_text("Find a better move")
    expect(stock).to_have_text(str(len(start.stock)))

    page.get_by_role("link", name="Back to the review").click()
    await_review(page)
    expect(page.get_by_role("slider")).to_have_value(str(at))

    page.goto(f"{lost.path}try/?move={len(lost.moves) + 1}")
    expect(page.locator("#heading")).to_have_text("No question here")


def test_the_verdicts_on_a_deal_that_cannot_be_won_a_best_score_and_a_flawless_win(site, browse):
    player = Player(site)
    page = browse(player, f"/review/{finish_deal(player, '1')['game']}/")
    await_review(page)
    expect(page.locator("#verdict")).to_have_text("Better moves were there")
    expect(page.locator("#story")).to_contain_text("You left 18 cards. The coach left 7 cards.")
    expect(page.locator("#moments")).to_contain_text("On average it leaves 3.7 more cards.")
    expect(page.locator("#hindsight")).to_contain_text("every line leaves at least 6 cards")
    expect(page.locator("#last-winnable")).to_be_hidden()

    with player.socket() as socket:
        socket.do("new", rules="classic", deal="2")
        socket.move(*BEST_OF_DEAL_2.split())
    page.goto(f"/review/{socket.board['game']}/")
    await_review(page)
    expect(page.locator("#verdict")).to_have_text("A win with the best possible score")
    shown = re.findall(r"(\d+)%", page.locator("main").text_content())
    assert max(map(int, shown)) == 100

    with player.socket() as socket:
        socket.do("new", rules="relaxed", deal="2")
        socket.play_by_hints()
    page.goto(f"/review/{socket.board['game']}/")
    await_review(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("A flawless win")
    expect(page.locator("#moments")).to_be_hidden()
    expect(page.locator("#last-winnable")).to_be_hidden()
