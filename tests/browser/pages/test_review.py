"""The review page, held against the frame that the server gives for the same game."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from game.engine.cards import card_name
from game.engine.deals import numbered_deck
from game.engine.position import Position
from game.engine.rules import Rules
from tests.browser.pages.games import finish_deal
from tests.browser.pages.reviews import await_review
from tests.support.client import Player

CARDS_IN_SIGHT = """board => [...board.querySelectorAll("[data-card]:not([hidden])")]
    .map((card) => card.dataset.card)"""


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
    assert f"Score {position.score}." in label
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
    page = browse(lost.player, lost.path)
    await_review(page)
    return page


def test_it_tells_decisions_from_draws_and_compares_three_scores(page, lost):
    expect(page.get_by_role("heading", level=1)).to_have_text("This one got away")
    cost, luck = (sum(step[part] for step in lost.steps) for part in ("cost", "luck"))
    draws = f"{'gave' if luck > 0 else 'took'} {abs(luck):.0%}"
    expect(page.locator("#account b")).to_have_text(
        [percent(lost.opening_chance), f"cost {cost:.0%}", draws, "0%"]
    )
    scores = [f"{line['score']:,}" for line in (lost.board, lost.coach, lost.best)]
    expect(page.locator("#scores b")).to_have_text(scores)
    expect(page.locator("#scores small")).to_have_text(["2 cards left", "cleared", "cleared"])


def test_the_chart_has_a_table_of_every_move(page, lost):
    page.get_by_text("Your moves as a table").click()
    chances = [lost.opening_chance, *(step["chance"] for step in lost.steps)]
    expect(page.locator("#move-rows td:last-child")).to_have_text(list(map(percent, chances)))
    costly = [bool(text) for text in page.locator("#move-rows td:nth-child(2)").all_inner_texts()]
    assert costly[1:] == [step["cost"] > 0 for step in lost.steps]


def test_the_costliest_decisions_are_on_boards_beside_the_better_move(page, lost):
    worst = sorted(enumerate(lost.steps), key=lambda pair: -pair[1]["cost"])[:3]
    for item, (at, step) in zip(page.locator("#costliest li").all(), worst, strict=True):
        expect(item.get_by_role("heading")).to_contain_text(f"Move {at + 1}: down from")
        expect(item).to_contain_text(step["better"]["reason"])
        assert_shows(item.locator(".diagram"), after(lost.moves[:at]))
        assert marks(item) == {"You": step["move"], "Better": step["better"]["move"]}


def test_the_last_winnable_moment_leads_into_the_replay(page, lost):
    panel = page.get_by_role("region", name="The last moment it could be won")
    expect(panel).to_contain_text(f"until move {lost.last_winnable + 1},")
    panel.get_by_role("button", name="Step through").click()
    expect(page.get_by_role("slider")).to_be_focused()
    expect(page.get_by_role("slider")).to_be_in_viewport()
    expect(page.locator("#commentary")).to_contain_text("no win was left after this move")
    for diagram in (panel.locator(".diagram"), page.locator("#replay .diagram")):
        assert_shows(diagram, after(lost.moves[: lost.last_winnable]))


def test_buttons_keys_the_slider_and_the_chart_all_step(page, lost):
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
    expect(page.locator("#commentary")).to_contain_text("You left 2 cards")


@pytest.mark.parametrize(("name", "label"), [("coach", "Coach"), ("best", "Best")])
def test_another_line_opens_where_it_parts_and_runs_to_its_end(page, lost, name, label):
    moves, diagram = moves_of(getattr(lost, name)), page.locator("#replay .diagram")
    parting = next(at for at, move in enumerate(moves) if move != lost.moves[at])
    page.get_by_role("slider").fill("9")
    page.get_by_role("radio", name=label).check()
    assert_shows(diagram, after(moves[:parting]))
    assert marks(diagram) == {"You": lost.moves[parting], label: moves[parting]}
    expect(page.locator("#practise")).to_be_hidden()
    page.get_by_role("slider").fill("25")
    assert_shows(diagram, after(moves[:25]))
    page.get_by_role("button", name="The end").click()
    assert_shows(diagram, after(moves))
    page.get_by_role("radio", name="Your line").check()
    assert_shows(diagram, after(lost.moves[:9]))


def test_try_again_opens_a_practice_copy_at_that_move_and_back_returns_there(page, lost):
    page.get_by_role("slider").fill("15")
    page.locator("#practise").click()
    expect(page.locator('[data-stat="moves"]')).to_have_text("15")
    expect(page.locator('[data-stat="score"]')).to_have_text(str(after(lost.moves[:15]).score))
    expect(page.locator("main")).to_contain_text("Practice")
    page.go_back()
    expect(page.get_by_role("slider")).to_have_value("15")
    expect(page.locator("#practise")).to_be_enabled()


def test_a_deal_that_cannot_be_won_says_so_and_a_tiny_chance_is_not_zero(site, browse):
    player = Player(site)
    page = browse(player, f"/review/{finish_deal(player, '1')['game']}/")
    await_review(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("This deal could not be won")
    expect(page.locator("#story")).to_contain_text("the fewest possible is 6")
    expect(page.locator('[data-bar="deal"] b')).to_have_text("<1%")
    expect(page.locator("#last-chance")).to_be_hidden()


def test_a_win_by_the_coachs_own_moves_is_flawless(site, browse):
    player = Player(site)
    with player.socket() as socket:
        socket.do("new", rules="relaxed", deal="2")
        socket.play_by_hints()
    page = browse(player, f"/review/{socket.board['game']}/")
    await_review(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("A flawless win")
    expect(page.locator('[data-bar="end"] b')).to_have_text("100%")
    expect(page.locator("#costliest-note")).to_have_text(re.compile("^None"))
    expect(page.locator("#last-chance")).to_be_hidden()


@pytest.fixture
def call(site, browse):
    """Call one of the page's own functions, on a page that keeps the solver out of it."""
    page = browse(Player(site), "/review/nothing/")
    script = """async ([file, name, argument]) => {
        const main = document.querySelector('script[src$="review/main.js"]').src;
        return (await import(new URL(file, main)))[name](argument);
    }"""
    return lambda *arguments: page.evaluate(script, list(arguments))


def test_only_a_proved_chance_reads_as_nothing_or_as_certain(call):
    chances = [0, 1e-9, 0.009, 0.01, 0.99, 0.994, 1 - 1e-9, 1]
    shown = [call("chances.js", "percent", chance) for chance in chances]
    assert shown == ["0%", "<1%", "<1%", "1%", "99%", ">99%", ">99%", "100%"]


def test_the_verdict_weighs_decisions_against_draws(call):
    for status, opening, cost, luck, headline in [
        ("won", 0.5, 0.02, 0.52, "A well-earned win"),
        ("won", 0.5, 0.1, 0.6, "A good win, with a little luck"),
        ("won", 0.5, 0.4, 0.9, "A win, thanks to the cards"),
        ("stuck", 0.03, 0.02, -0.01, "A long shot from the start"),
        ("stuck", 0.6, 0, -0.6, "Good play, bad luck"),
        ("stuck", 0.6, 0.2, -0.4, "More bad luck than bad play"),
        ("stuck", 0.6, 0.4, -0.2, "This one got away"),
        ("playing", 0.6, 0, -0.1, "There was still a chance"),
    ]:
        step = {"chance": opening - cost + luck, "cost": cost, "luck": luck, "better": cost and {}}
        board = {"status": status, "columns": [["2H"]]}
        review = {"board": board, "opening_chance": opening, "steps": [step]}
        assert call("verdict.js", "verdict", review)[0] == headline
