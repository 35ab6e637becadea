"""A kind of game is one Python folder and one script."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.board import CALM, DEAL_2, Board
from tests.browser.pages.editable import editable_site
from tests.support.site import ROOT


def test_a_kind_that_no_other_file_names_is_played_to_its_end(new_page, tmp_path):
    folders = [ROOT / name for name in ("game", "golfsite", "static/js", "static/css", "templates")]
    sources = [path for folder in folders for path in folder.rglob("*.*")]
    texts = {p: p.read_text() for p in sources if p.suffix in (".py", ".js", ".css", ".html")}
    assert [path for path, text in texts.items() if re.search(r"(?i)\bsprint", text)] == []

    site = editable_site(tmp_path)
    site.env["DJANGO_SETTINGS_MODULE"] = f"{__package__}.settings"
    shutil.copy(Path(__file__).with_name("sprint.js"), tmp_path / "static/js/board/modes")
    with site:
        board = Board(new_page(base_url=site.url, **CALM), "/sprint/", hasPlayed=True)
        board.shows_deal("Sprint *60 moves left")
        board.key_in(*DEAL_2["moves"][:2])
        board.shows(waste="3S")
        board.press("u")
        expect(board.notice).to_have_text("A sprinter never looks back.")

        board.visit(f"/game/{board.ask('sprint')['board']['game']}/")
        board.shows_deal("Sprint *58 moves left")
        board.skip_through(*DEAL_2["moves"][2:])
        board.shows(status="won", score=DEAL_2["score"])
        expect(board.ending).to_contain_text("With 10 moves in hand.")
        links = ["Rest", "Review", "Today’s deal is waiting"]
        expect(board.ending.get_by_role("link")).to_have_text(links)
        assert board.stats()["played"] == 0
        assert board.page.request.get("/api/history/").ok
