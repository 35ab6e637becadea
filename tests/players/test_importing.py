"""Putting a download back: the name and the statistics."""

import codecs
import json
import socket

import pytest

from game.engine.deals import numbered_deck
from game.engine.history import History
from game.engine.rules import Rules
from game.model import limits
from tests.known import known_game
from tests.support.capture_format import FOLDER
from tests.support.client import Player


def download(player):
    return player.get("/api/export/").text.encode()


def put_back(player, *files):
    assert [player.post("/api/import/", file).status for file in files] == [200] * len(files)
    stats = player.stats()
    return stats["played"], stats["won"], stats["streak"]


def win(tab):
    tab.do("new", rules="classic", deal="2")
    tab.move(*known_game()["moves"])


def test_no_game_counts_twice_by_any_way_that_it_comes_back(site, tab, open_socket):
    first, second = tab.player, Player(site)
    first.post("/api/name/", {"name": "Zoë"})
    win(tab)
    older = download(first)
    win(tab)
    newer = download(first)

    assert put_back(second, older, older) == (1, 1, 1)
    assert put_back(second, newer, older) == (2, 2, 2)
    progress = second.json("/api/progress/")
    assert (progress["name"], progress["record"]["imported_games"]) == ("Zoë", 2)
    assert len(progress["record"]["recent"]) == 2

    (other := open_socket(second)).do("open")
    other.move("draw")
    other.do("new", rules="classic")
    assert put_back(second, newer, download(second)) == (3, 2, 0)
    assert put_back(first, newer, download(second))[:2] == (3, 2)
    second.post("/api/key/redeem/", first.post("/api/key/").json())
    assert put_back(second, newer)[:2] == (3, 2)


def test_statistics_by_level_come_back_once(site, tab):
    entry = {"game": "o-1", "rules": "classic", "deal": "2", "level": "hard"}
    line = History.dealt(numbered_deck(2), Rules.CLASSIC).after_all(known_game()["moves"]).line
    games = [entry | {"steps": line}, entry | {"game": "o-2", "steps": "d"}]
    tab.do("sync", device="phone", games=games)
    player = Player(site)

    put_back(player, download(tab.player))
    put_back(player, download(tab.player), download(player))

    record = player.json("/api/progress/")["record"]
    assert record["levels"]["classic"] == {"hard": {"played": 2, "won": 1}}
    assert (record["imported_games"], len(record["recent"])) == (2, 1)


@pytest.mark.parametrize("sample", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_a_released_download_reads_the_same_after_an_editor_saved_it(site, sample):
    written = json.loads(sample.read_text(encoding="utf-8"))["shown"]["export"]
    saved = json.dumps(written, indent=64, ensure_ascii=False).replace("\n", "\r\n").encode()
    assert len(saved) > 2**16
    player = Player(site)

    put_back(player, codecs.BOM_UTF8 + saved, json.dumps(written).encode())

    progress = player.json("/api/progress/")
    assert progress["name"] == written["name"]
    for part in ("classic", "relaxed", "recent", "round_bests"):
        assert progress["record"][part] == written["record"][part]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:-40], "cut short"),
        (lambda file: file.rstrip()[:-1] + b",}", "trailing comma"),
        (lambda file: b"", "not a download"),
        (lambda file: b"[1, 2]", "not a download"),
        (lambda file: b'{"name": "x"}', "not a download"),
        (lambda file: file.decode().encode("utf-16"), "UTF-8"),
        (lambda file: json.dumps(json.loads(file) | {"format": 99}).encode(), "newer version"),
        (lambda file: file.replace(b'"won": 0', b'"won": 7', 1), "More games are won"),
    ],
)
def test_a_bad_file_names_its_cause_and_changes_nothing(site, tab, spoil, cause):
    tab.do("open")
    tab.move("draw")
    player = Player(site)

    refusal = player.post("/api/import/", spoil(download(tab.player)))

    assert (refusal.status, player.stats()["played"]) == (400, 0)
    assert cause in refusal.json()["message"]


def test_an_oversized_file_is_refused_before_it_is_sent(site):
    head = f"POST /api/import/ HTTP/1.1\r\nContent-Length: {limits.IMPORT_BYTES + 1}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", site.port)) as connection:
        connection.sendall(head.encode())

        assert b"the limit is 256 MB" in connection.makefile("rb").read()
