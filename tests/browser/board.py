"""The board page as a player handles it."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.known import known_game

WIRE = Path(__file__).with_name("wire.js")
DEAL_2 = known_game("2", "classic")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
CALM = {"reduced_motion": "reduce"}
IS_SETTLED = """() => Object.keys(localStorage).filter(key => key.startsWith("golf.game."))
  .map(key => JSON.parse(localStorage[key]))
  .every(({ known, steps, closing }) => known && !steps && !closing)"""
IS_ATTACHED = """() => {
  const board = wire.received.findLast(frame => frame.type === "board")?.board;
  return board && (board.kind !== "ordinary"
    || document.querySelector(".game-facts").textContent.includes(`Deal ${board.deal}`));
}"""
PRESS_ALL = """keys => [...keys].forEach(key => document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })))"""
DRAW_EACH_SEEN = f"""async count => {{
  while (count--) {{
    ({PRESS_ALL})(" ");
    while (!({IS_SETTLED})()) await new Promise(done => setTimeout(done));
  }}
}}"""


class Board:
    """`window.wire` in the page controls its socket: see wire.js."""

    def __init__(self, page, path="/deal/2/", *, attached=True, **settings):
        self.page = page
        page.add_init_script(path=WIRE)
        if settings:
            stored = json.dumps(json.dumps({"format": 1, **settings}))
            page.add_init_script(f"localStorage['golf.settings'] ??= {stored}")
        page.goto(path)
        self.ready()
        if attached:
            self.attached()
        self.notice = page.locator(".notice-line")
        self.mark = page.locator(".sync-mark")
        self.said = page.locator("#announcer")
        self.waste = page.locator(".waste [data-card]")
        self.ending = page.locator(".ending")
        self.dialog = page.locator("dialog[open]")

    def ready(self):
        expect(self.page.locator("[data-status]")).to_be_visible()
        expect(self.page.locator(".card:not(.card-back):empty")).to_have_count(0)

    def attached(self):
        self.page.wait_for_function(IS_ATTACHED)

    def visit(self, path):
        self.page.goto(path)
        self.ready()
        self.attached()

    def reload(self):
        self.page.reload()
        self.ready()

    def second_tab(self, path="/"):
        return Board(self.page.context.new_page(), path)

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def action(self, name):
        return self.page.locator(f'[data-action="{name}"]')

    def button(self, name):
        return self.dialog.get_by_role("button", name=name)

    def menu(self, item):
        self.page.get_by_role("button", name="More").click()
        self.button(item).click()

    def cards(self):
        return self.page.eval_on_selector_all("[data-card]", "all => all.map(c => c.dataset.card)")

    def target(self, move):
        return self.action("draw") if move == "draw" else self.card(move)

    def click(self, *moves):
        for move in moves:
            self.target(move).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def key_in(self, *moves):
        """Make moves by their shortcuts, as fast as they can be sent."""
        self.page.keyboard.type(self._keys(moves))

    def skip_through(self, *moves):
        """As `key_in`, with no frame between the moves: a quarter of the time for a whole game."""
        self.page.evaluate(PRESS_ALL, self._keys(moves))

    def win(self):
        self.skip_through(*DEAL_2["moves"])

    def _keys(self, moves):
        columns = self.columns()
        return "".join(" " if move == "draw" else str(columns[move]) for move in moves)

    def columns(self):
        """The column, from 1, of each card in one."""
        script = """all => Object.fromEntries(all.flatMap((column, at) =>
          [...column.querySelectorAll("[data-card]")].map(card => [card.dataset.card, at + 1])))"""
        return self.page.eval_on_selector_all(".column", script)

    def draw_out(self):
        """Spend the stock, then play whatever fits until the game is over."""
        left = int(self.page.locator('[data-stat="stock"]').inner_text())
        if self.page.locator('[data-kind="ordinary"], [data-kind="practice"]').count():
            self.skip_through(*["draw"] * left)
        else:
            self.page.evaluate(DRAW_EACH_SEEN, left)
        self.shows(stock=0)
        while (playable := self.page.locator(".is-playable [data-card]")).count():
            self.key_in(playable.first.get_attribute("data-card"))
        expect(self.ending).to_be_visible()

    def draw_seen(self):
        """A sealed deal takes one unseen draw at a time."""
        self.press("Space")
        self.settled()

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def shows(self, *, waste=None, status=None, **stats):
        for name, value in stats.items():
            expect(self.page.locator(f'[data-stat="{name}"]')).to_have_text(str(value))
        if waste:
            expect(self.waste).to_have_attribute("data-card", waste)
        if status:
            expect(self.page.locator("[data-status]")).to_have_attribute("data-status", status)

    def shows_deal(self, text):
        expect(self.page.locator(".game")).to_contain_text(re.compile(rf"{text}\b"))

    def until(self, condition):
        # As a function, since the page's policy forbids evaluating an expression.
        self.page.wait_for_function(f"() => {condition}")

    def settled(self):
        """The server has confirmed everything."""
        self.page.wait_for_function(IS_SETTLED, polling=5)

    def stats(self, rules="classic"):
        return self.page.request.get("/api/stats/").json()[rules]

    def deal_number(self, number):
        self.action("new").click()
        self.page.get_by_label("Deal number").fill(number)
        self.press("Enter")
        self.shows(moves=0)

    def go_offline(self):
        self.page.context.set_offline(True)
        expect(self.mark).to_contain_text("Offline")

    def go_online(self):
        self.page.context.set_offline(False)

    def still(self):
        self.until("!document.querySelector('.is-undealt, .is-flying, .is-passing')")

    def wire(self, script):
        return self.page.evaluate(f"wire.{script}")

    def sent(self, kind):
        return [command for command in self.wire("sent") if command["type"] == kind]

    def ask(self, kind, **fields):
        """Send a command as this player, on a socket of its own."""
        return self.page.evaluate(
            """command => new Promise(resolve => {
              const Plain = Object.getPrototypeOf(WebSocket);
              const socket = new Plain(`ws://${location.host}/ws/play/`);
              command.id = `${Math.random()}`;
              socket.onopen = () => socket.send(JSON.stringify(command));
              socket.onmessage = ({data}) => {
                const frame = JSON.parse(data);
                if (frame.re) { resolve(frame); socket.close(); }
              };
            })""",
            {"type": kind, **fields},
        )


class Finger:
    """Real touches, which Playwright offers only as a tap."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def send(self, phase, *points):
        touches = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        self._session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": touches}
        )

    def drag(self, start, end, finish="End"):
        self.send("Start", start)
        for step in (0.2, 0.5, 1):
            self.send("Move", tuple(a + (b - a) * step for a, b in zip(start, end, strict=True)))
        self.send(finish)
