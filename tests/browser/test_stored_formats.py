"""What a release left in a browser must open whole in this version."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.board import CALM, Board
from tests.store.test_stored_formats import site_holding
from tests.support.capture_format import FOLDER

SAMPLES = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.iterdir())}


@pytest.mark.parametrize("name", [name for name in SAMPLES if "browser" in SAMPLES[name]])
def test_unsent_games_count_once_from_either_copy(name, redis_server, new_page):
    (stored,) = SAMPLES[name]["browser"]["origins"]
    cookies = [each | {"expires": -1} for each in SAMPLES[name]["browser"]["cookies"]]
    with site_holding(SAMPLES[name], redis_server) as site:
        for lost in ("localStorage", "indexedDB"):
            state = {"cookies": cookies, "origins": [stored | {"origin": site.url, lost: []}]}
            board = Board(new_page(base_url=site.url, storage_state=state, **CALM), "/")
            board.shows_deal("Deal 7")
            board.shows(moves=3)
            board.settled()
            assert (board.stats()["played"], board.stats()["won"]) == (2, 1)

        board.menu("Settings")
        expect(board.dialog.get_by_label("Sound")).not_to_be_checked()
