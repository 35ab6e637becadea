from playwright.sync_api import expect


def test_the_guide_reads_without_javascript_and_follows_a_dark_system(new_page):
    page = new_page(java_script_enabled=False, color_scheme="dark")
    page.goto("/how-to-play/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 28, 25)")
    page.get_by_text("Show the answer").click()
    expect(page.locator(".answer").get_by_role("img", name="8 of spades")).to_be_visible()


def test_a_chosen_theme_outranks_the_systems(new_page):
    page = new_page(color_scheme="dark")
    page.add_init_script("""localStorage["golf.settings"] = '{"format": 1, "theme": "light"}'""")
    page.goto("/faq/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(248, 243, 228)")


def test_the_guide_lists_the_same_keys_as_the_board(page):
    keys = []
    for path, where in (("/", "#help-dialog"), ("/how-to-play/", "main")):
        page.goto(path)
        keys.append(set(page.locator(f"{where} kbd").all_text_contents()))
    assert keys[0] == keys[1]
    assert "Space" in keys[0]


def test_the_board_says_what_the_guide_quotes(page):
    page.goto("/how-to-play/")
    quoted = page.locator("blockquote").inner_text()
    page.get_by_role("link", name="Play deal 87").click()
    expect(page.locator("[data-stat=stock]")).to_have_text("16")
    page.keyboard.press("4")
    expect(page.locator("#announcer")).to_contain_text(quoted)
