"""A game by ear, with Orca and Firefox."""

from tests.cross_browser.orca import Orca
from tests.cross_browser.visitor import Visitor
from tests.known import known_game

GAME = known_game("2", "classic")
# A dialog keeps the focus for a moment, which a busy machine can spend before Orca looks.
HOLD_SHORT_TIMERS = """const start = window.setTimeout.bind(window);
const held = [];
window.setTimeout = (action, ms) => (ms > 0 && ms < 1000 ? -held.push(action) : start(action, ms));
window.releaseTimers = () => {
  window.setTimeout = start;
  return held.map((action) => start(action)).length;
};"""


def test_the_page_says_how_to_begin_and_a_game_is_won_by_the_keys_that_it_names(desktop, clocked):
    orca = Orca(desktop)
    visitor = Visitor(desktop.firefox("--kiosk"), clocked)
    orca.says("Finished loading")
    visitor.go("/deal/2/")
    orca.says("Press a column’s number to play its card, Space to draw, U to undo")

    orca.press("3")
    orca.says("Played Ace of clubs for 10. Uncovered Queen of hearts. No card plays.")
    orca.press("u")
    orca.says("Back at the deal. Waste: 2 of spades.")
    visitor.run(HOLD_SHORT_TIMERS)
    orca.press("question")
    orca.says("Clear the columns by playing cards one rank above or below the waste")
    assert visitor.run("return releaseTimers()")
    orca.says("Close push button")
    orca.press("Escape")
    orca.says("Cards tool bar")
    orca.says("Focus mode")
    *moves, last = GAME["moves"]
    for move, key in zip(moves, visitor.keys_for(moves), strict=True):
        orca.press(key)
        orca.says("Drew" if move == "draw" else "Played")
    orca.press(*visitor.keys_for([last]))
    orca.says("Course cleared")
    orca.says(str(GAME["score"]))
