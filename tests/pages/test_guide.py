"""The guide and the FAQ. No Redis runs behind `client`."""

import json
import re
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

import pytest
from django.template import Context, Template
from django.urls import resolve

from game.engine import scoring
from game.engine.deals import numbered_deck
from game.engine.position import Position, Status
from game.engine.rules import Rules
from game.features.guide import facts as guide_facts
from game.features.guide.facts import facts
from game.model import lifetimes
from game.web.wording.cards import card_name
from tests.pages.markup import Markup
from tests.support.site import ROOT

GUIDE, FAQ = PAGES = ("/how-to-play/", "/faq/")
LESSONS = "static/js/pages/learn/lessons.js"


@pytest.fixture(autouse=True)
def _fresh_facts():
    facts.cache_clear()
    yield
    facts.cache_clear()


def cards(chain):
    return " ".join(play.card for play in chain)


@pytest.mark.parametrize("path", PAGES)
def test_reading_sets_no_cookie_and_needs_no_redis(client, path):
    response = client.get(path)
    assert response.status_code == 200
    assert not response.cookies
    assert "Cookie" not in response.headers.get("Vary", "")


@pytest.mark.parametrize("path", PAGES)
def test_no_template_variable_is_missing(client, settings, path):
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [{**engine, "OPTIONS": {**engine["OPTIONS"], "string_if_invalid": "☠%s"}}]
    assert re.findall(r"☠\S+", Markup(client.get(path)).source) == []


@pytest.mark.parametrize("path", PAGES)
def test_every_link_leads_to_a_page_and_a_place_on_it(client, path):
    for link in set(Markup(client.get(path)).values("href", "a")):
        url = urlsplit(urljoin(path, link))
        resolve(url.path)
        # The lessons read their anchors by script.
        if url.fragment and url.path != "/learn/":
            assert url.fragment in Markup(client.get(url.path)).values("id"), link


def test_the_guide_states_todays_scoring(client):
    text = Markup(client.get(GUIDE)).text
    assert "10 + 15 + 20 + 25 + 30 = 100 points" in text
    assert "Won with 2 in the stock10680" in text
    assert "Par is 5 a hole, 45 for nine" in text


def test_the_numbers_follow_the_engine_and_the_store(client, monkeypatch):
    monkeypatch.setattr(scoring, "FIRST_CARD_POINTS", 7)
    monkeypatch.setattr(scoring, "STOCK_BONUS_POINTS", 3)
    monkeypatch.setattr(lifetimes, "PLAYER", timedelta(days=123))
    guide, faq = (Markup(client.get(path)).text for path in PAGES)
    assert "7 + 12 + 17 + 22 + 27 = 85 points" in guide
    assert "A win adds 3 points" in guide
    assert "earns 7 points" in faq
    assert "123 days" in faq


def test_the_first_picture_is_the_numbered_deal(client):
    position = Position.dealt(numbered_deck(guide_facts.FIRST_DEAL), Rules.CLASSIC)
    dealt = [card_name(card) for column in position.columns for card in column]
    drawn = Markup(client.get(GUIDE)).values("aria-label", "span", role="img")
    assert " ".join([*dealt, card_name(position.waste)]) in " ".join(drawn)


def test_each_example_shows_what_the_text_says_of_it():
    shown = facts()
    assert list(map(cards, shown["first"].chains)) == ["6C", "8D 9H TC JS TH"]
    assert shown["first"].position.columns[3][-2:] == ("TH", "8D")
    assert list(map(cards, shown["puzzle"].chains)) == ["8C", "8S 9H TH 9S 8C 7D 8H"]
    assert cards(shown["corner_classic"].chains[-1]) == "QH"
    assert cards(shown["corner_relaxed"].chains[-1]) == "AC 2C 3S 4D"


def test_the_worked_game_adds_up_to_the_engines_score():
    game = facts()["scored"]
    assert game["end"].status is Status.WON
    assert game["chains"][-1][-1] + game["bonus"] == game["end"].score


@pytest.mark.parametrize(
    ("row", "quoted"),
    [
        ("The coach wins", guide_facts.COACH_WINS),
        ("Can be won, knowing the stock", guide_facts.WINNABLE),
    ],
)
def test_the_win_rates_are_those_that_the_docs_report(row, quoted):
    figures = (ROOT / "docs/performance.md").read_text()
    [cells] = re.findall(rf"^\| {row} \|(.*)", figures, re.MULTILINE)
    measured = [float(share) for share in re.findall(r"([\d.]+)%", cells)]
    assert measured == pytest.approx(list(quoted.values()), abs=0.5)


def test_the_guide_links_to_every_lesson(client):
    lessons = re.findall(r'\bid: "([\w-]+)"', (ROOT / LESSONS).read_text())
    linked = re.findall(r'href="/learn/#([\w-]+)"', client.get(GUIDE).text)
    assert sorted(linked) == sorted(lessons) != []


def test_structured_data_holds_every_question_that_is_shown(client):
    page = Markup(client.get(FAQ))
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', page.source)[1])
    questions = [entry["name"] for entry in data["mainEntity"]]
    assert data["@type"] == "FAQPage"
    assert len(questions) == len(page.inside("h3")) >= 15
    assert "Is every deal winnable?" in questions
    for entry in data["mainEntity"]:
        assert entry["acceptedAnswer"]["text"] in page.source
    assert len(set(page.values("id"))) == len(page.values("id"))


def test_an_answer_cannot_end_the_script_that_holds_it():
    template = Template("{% load faq %}{% structured_data questions %}")
    rendered = template.render(Context({"questions": [("Why?", "</script><b>")]}))
    assert rendered.count("</script>") == 1


@pytest.mark.parametrize("has_backups", [True, False])
def test_the_faq_says_how_long_backups_keep_what_was_erased(client, settings, has_backups):
    settings.GOLF_AUTOMATIC_BACKUPS = has_backups

    assert ("five weeks" in Markup(client.get(FAQ)).text) == has_backups


def test_the_guide_serves_someone_with_a_real_deck(client):
    text = Markup(client.get(GUIDE)).text
    for word in ("52", "jokers", "tableau", "wrap", "round the corner", "share one deck"):
        assert word in text
    assert "Strokes63−29411207" in text
    assert "That makes 40 strokes, against a par of 45." in text


def test_the_worked_game_opens_as_a_replay_of_the_win(client):
    (link,) = re.findall(r'href="([^"]+)">One way to win', client.get(GUIDE).text)
    page = client.get(link).text
    moves = json.loads(re.search(r'id="moves"[^>]*>(.*?)</script>', page)[1])
    assert moves["line"] == guide_facts.SCORED_LINE
