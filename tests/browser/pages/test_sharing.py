"""What leaves the site through the share sheet, the clipboard or a QR code."""

from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.client import Player

# As strict as Safari: the share sheet and the clipboard work only while a click is being handled.
SAFARI = """
  window.shared = [];
  const insideTheTap = (work) => (...values) => window.event?.type === "click"
    ? work(...values) : Promise.reject(new DOMException("No gesture", "NotAllowedError"));
  navigator.share = insideTheTap(async ({ text }) => { shared.push(text); });
  navigator.clipboard.writeText = insideTheTap(async (text) => { window.copied = text; });
  navigator.clipboard.write = insideTheTap(async ([item]) => {
    window.copied = await (await item.getType("text/plain")).text();
  });
"""
ADD_SHARE_BUTTON = """async () => {
  const { share } = await import("/static/js/lib/share.js");
  document.querySelector(".page").innerHTML = "<button>Send</button><div id=outcome></div>";
  document.querySelector(".page button").onclick = () => {
    const link = new Promise((resolve, reject) => Object.assign(window, { resolve, reject }));
    share("I won", link, outcome).catch((error) => { outcome.append(error.message); });
  };
}"""
LINK = "https://golf.example/replay/abc/"


def decoded(picture):
    """What a camera reads from the picture as the page shows it."""
    [code] = zxingcpp.read_barcodes(Image.open(BytesIO(picture.screenshot())))
    return code.text


@pytest.mark.screenshots
def test_each_qr_code_and_share_button_gives_its_link(site, browse):
    player = Player(site)
    with player.socket() as socket:
        paths = [
            f"/round/{socket.do('round', holes=1)['round']}/",
            f"/club/{socket.do('club', name='Links')['club']}/",
        ]
    page = browse(player, "/keep/#transfer", script=SAFARI, color_scheme="dark")
    picture = page.get_by_role("img", name="QR code")
    page.get_by_role("button", name="Make a transfer link").click()
    link = decoded(picture)
    assert link.startswith(f"{site.url}/transfer/#")
    expect(page.get_by_role("textbox", name="open this link")).to_have_value(link)

    for path in paths:
        page.goto(path)
        assert decoded(picture) == site.url + path
        page.get_by_role("button", name="Share link").click()
        [message] = page.evaluate("shared")
        assert message.endswith(f"\n{site.url}{path}")
        expect(page.locator("#link-shared")).to_contain_text("works only on this computer")


def test_a_link_that_needs_a_request_is_still_shared_or_copied_inside_a_tap(page):
    page.add_init_script(SAFARI)
    page.goto("/offline/")
    page.evaluate(ADD_SHARE_BUTTON)
    button, outcome = page.get_by_role("button", name="Send"), page.locator("#outcome")

    def tap(setup, answer=f"resolve('{LINK}')"):
        page.evaluate(f"() => {{ {setup} }}")
        button.click()
        page.evaluate(answer)

    tap("")
    expect(outcome.get_by_role("button", name="Your link is ready")).to_be_focused()
    page.keyboard.press("Enter")
    assert page.evaluate("shared") == [f"I won\n{LINK}"]
    expect(outcome).to_be_empty()
    expect(button).to_be_focused()

    tap("navigator.share = async () => { throw new DOMException('Closed', 'AbortError'); }")
    expect(outcome.locator("*")).to_have_count(0)
    assert page.evaluate("window.copied") is None

    tap("navigator.share = undefined")
    expect(outcome).to_contain_text("Copied")
    assert page.evaluate("copied") == f"I won\n{LINK}"

    tap("", answer="reject(new Error('Refused'))")
    expect(outcome).to_have_text("Refused")

    tap("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    expect(outcome.get_by_role("textbox", name="Text to share")).to_have_value(f"I won\n{LINK}")
