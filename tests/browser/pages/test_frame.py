"""What every page shares: the navigation and the offer to install."""

from playwright.sync_api import expect

INSTALLABLE = """
  Object.defineProperty(navigator.serviceWorker, "controller", {value: {postMessage() {}}});
  window.offer = async (games) => {
    const {makeOffer} = await import("/static/js/net/offer.js");
    const prompt = () => { window.wasPrompted = true; };
    if (!("standalone" in navigator))
      dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {prompt}));
    await makeOffer(document.querySelector(".page"), games);
    return document.querySelector(".page").textContent;
  };
"""


def test_the_navigation_fits_one_row_of_the_narrowest_phone_in_every_language(new_page):
    page = new_page(viewport={"width": 320, "height": 568})
    page.goto("/faq/")
    for link in page.locator("link[hreflang]").evaluate_all("all => all.map(link => link.href)"):
        page.goto(link)
        for row in (".site-nav a", ".subnav a"):
            tops = page.locator(row).evaluate_all("all => all.map(link => link.offsetTop)")
            assert len(set(tops)) == 1, link
        assert page.evaluate("document.documentElement.scrollWidth") == 320, link
    expect(page.locator(".site-nav a")).to_have_count(5)


def test_a_page_with_no_footer_opens_its_language_menu_in_view(page):
    for height in (568, 844):
        page.set_viewport_size({"width": 320, "height": height})
        page.goto("/learn/")
        page.locator(".language-menu summary").click()
        expect(page.locator(".languages")).to_be_in_viewport(ratio=1)


def test_installation_is_offered_once_from_the_third_game(page):
    page.add_init_script(INSTALLABLE)
    page.goto("/offline/")
    assert page.evaluate("offer(2)") == ""
    assert "Keep Golf as an app" in page.evaluate("offer(3)")
    page.get_by_role("button", name="Install").click()
    assert page.evaluate("wasPrompted")
    page.reload()
    assert page.evaluate("offer(4)") == ""


def test_ios_is_told_how_to_install_once_progress_can_follow(new_page):
    page = new_page(has_touch=True)
    page.add_init_script(f"{INSTALLABLE} navigator.standalone = true;")
    page.goto("/offline/")
    assert page.evaluate("offer(3)") == ""
    assert "Bring your progress here" in page.evaluate("offer(1)")
    assert page.evaluate("navigator.standalone = false; offer(3)") == ""
    page.evaluate("import('/static/js/net/api.js').then(({post}) => post('/api/key/'))")
    assert "Add to Home Screen" in page.evaluate("offer(3)")
