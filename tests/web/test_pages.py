import pytest

from tests.support.client import COOKIE, Player


@pytest.mark.parametrize(
    "path", ["/", "/deal/906/?rules=relaxed", "/daily/", "/daily/2026-01-05/", "/round/", "/stats/"]
)
def test_pages_that_can_start_a_game_renew_the_cookie(site, path):
    page = Player(site).get(path)

    (cookie,) = (line for line in page.headers.get_all("Set-Cookie") if line.startswith(COOKIE))
    assert page.status == 200
    assert {"HttpOnly", "SameSite=Lax", f"Max-Age={400 * 86_400}"} <= set(cookie.split("; "))
    assert "private" in page.headers["Cache-Control"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/deal/0/", "deal number"),
        ("/deal/-4/", "deal number"),
        ("/deal/twelve/", "deal number"),
        ("/deal/1,5/", "deal number"),
        (f"/deal/{10**20}/", "deal number"),
        ("/deal/5/?rules=hard", "ruleset"),
        ("/daily/2026-01-05/hard/", "ruleset"),
        ("/daily/2026-02-30/", "no such date"),
        ("/daily/yesterday/", "year-month-day"),
        ("/daily/2999-01-01/", "in the future"),
        ("/daily/1900-01-01/classic/", "before the first daily"),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(site, path, cause):
    page = Player(site).get(path)

    assert (page.status, page.headers.get_content_type()) == (404, "text/html")
    assert cause in page.text


@pytest.mark.parametrize(
    ("path", "status"),
    [("2999-01-01/classic", 403), ("2026-13-01/classic", 400), ("2026-01-05/hard", 400)],
)
def test_a_bad_daily_address_gets_a_json_refusal(site, path, status):
    page = Player(site).get(f"/api/daily/{path}/")

    assert (page.status, sorted(page.json())) == (status, ["code", "message"])
