"""The one field for any key, code or link."""

import pytest

from game.model import spoken_codes
from game.web import pasted
from tests.support.client import Player

KEY = spoken_codes.with_check("0125689ACEFHJKMPRTW")
PRINTED = spoken_codes.grouped(KEY)
OLD = "Ab3dEf6hIj9kLm2n"
TRANSFER = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    "text",
    [
        KEY,
        f"My Golf key: {PRINTED.lower().replace('-', ' ')}, keep it safe!",
        f"Golf Solitaire recovery key\nAda\n{PRINTED}\nEnter the key at https://a.example/enter/",
        f"<https://old.example/enter/#{PRINTED}>",
        PRINTED.replace("-", "\u200b\u2011").replace("0", "O").replace("1", "|"),
    ],
)
def test_a_key_is_found(text):
    assert pasted.find(text).keys[0] == KEY


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (f"[10:02] Bea: join (http://192.0.2.7:8000/round/{OLD}/).", f"/round/{OLD}/"),
        (f"golf.example/club/{OLD}abcd]", f"/club/{OLD}abcd/"),
        (f"_https://golf.example/replay/{OLD}_", f"/replay/{OLD}/"),
        (f"https://scan.example/?u=https%3A%2F%2Fa.example%2Fround%2F{OLD}%2F&x", f"/round/{OLD}/"),
        ("Beat me: a.example/deal/2/?rules=relaxed&beat=500!", "/deal/2/?rules=relaxed&beat=500"),
        (f"the code is {OLD}.", f"/replay/{OLD}/"),
        ("Come and join me on the first tee at ten, code 4p28 3jh5 ok", "/round/4P283JH5/"),
    ],
)
def test_a_code_or_link_is_found(text, path):
    assert path in pasted.find(text).paths[:3]


@pytest.mark.parametrize("text", [TRANSFER, f"(https://old.example/transfer/#{TRANSFER})."])
def test_a_transfer_code_is_found(text):
    assert pasted.find(text).transfer == TRANSFER


def test_rounds_clubs_and_replays_open_by_link_or_by_code(site, tab):
    tab.do("new", deal="2")
    replay = tab.player.post("/api/replay/", {"game": tab.play_greedily()["game"]}).json()["url"]
    paths = [
        f"/round/{tab.do('round', holes=1)['round']}/",
        f"/club/{tab.do('club', name='Links')['club']}/",
        replay.removeprefix(site.url),
    ]
    friend = Player(site)

    for path in paths:
        for text in (f"Look (https://old.example{path})", f"code: {path.split('/')[2]}!"):
            assert friend.post("/api/enter/", {"text": text}).json() == {
                "kind": "page",
                "url": path,
            }


def test_a_key_is_named_but_not_taken_and_each_mistake_has_its_cause(site):
    owner, device = Player(site), Player(site)
    owner.post("/api/name/", {"name": "Ada"})
    key, cookie = owner.post("/api/key/").json()["key"], device.cookie
    slip = key[:-1] + ("7" if key[-1] != "7" else "9")

    found = device.post("/api/enter/", {"text": f"key: {key}"}).json()

    assert (found["name"], found["is_own"], device.cookie) == ("Ada", False, cookie)
    for text, cause in {
        f"key: {slip}": "typing slip",
        key[:-2]: "has 20 letters",
        PRINTED: "key opens nothing",
        f"a.example/round/{OLD}": "link opens nothing",
        "a.example/round/a/b/c/": "link opens nothing",
        "hello \x00 you": "was found",
        "1 " * pasted.LONGEST: "too long",
    }.items():
        refusal = device.post("/api/enter/", {"text": text})
        assert refusal.status in (400, 404)
        assert cause in refusal.json()["message"], text
    assert key[:4] + key[5:9] not in site.log.replace("-", "")
