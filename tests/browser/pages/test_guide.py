from playwright.sync_api import expect

DARK_INK, PALE_INK = "rgb(27, 42, 33)", "rgb(238, 233, 217)"


def test_the_guide_reads_without_javascript_and_follows_a_dark_system(new_page):
    page = new_page(java_script_enabled=False, color_scheme="dark")
    page.goto("/how-to-play/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 28, 25)")
    page.get_by_text("Show the answer").click()
    expect(page.locator(".answer").get_by_role("img", name="8 of spades")).to_be_visible()


def test_a_chosen_theme_outranks_the_systems_and_paper_outranks_both(page):
    body = page.locator("body")
    page.goto("/how-to-play/")
    for theme, system, media, ink in [
        ("light", "dark", "screen", DARK_INK),
        ("dark", "light", "screen", PALE_INK),
        ("dark", "light", "print", DARK_INK),
        ("system", "dark", "print", DARK_INK),
    ]:
        page.evaluate("theme => localStorage['golf.settings'] = JSON.stringify({theme})", theme)
        page.emulate_media(color_scheme=system, media=media)
        page.reload()
        expect(body).to_have_css("color", ink)
    expect(page.locator(".site-header")).to_be_hidden()
    expect(page.locator("table.blank")).to_be_visible()
    for paper in ("A4", "Letter"):
        sheet = page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom"), "1cm"))
        assert sheet.count(b"/Type /Page\n") == 1


def test_the_board_says_what_the_guide_quotes(page):
    page.goto("/how-to-play/")
    quoted = page.locator("blockquote").inner_text()
    page.get_by_role("link", name="Play deal 87").click()
    expect(page.locator("[data-stat=stock]")).to_have_text("16")
    page.keyboard.press("4")
    expect(page.locator("#announcer")).to_contain_text(quoted)
