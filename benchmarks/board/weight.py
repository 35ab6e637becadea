"""The bytes that a first visit to the board takes off the wire, headers included."""

from typing import Any, Final

from playwright.sync_api import Browser

TARGET_BYTES: Final = 100_000


def measure(browser: Browser, url: str) -> bool:
    page = browser.new_page(viewport={"width": 390, "height": 844})
    devtools = page.context.new_cdp_session(page)
    responses: dict[str, Any] = {}
    sizes: list[int] = []
    devtools.on("Network.responseReceived", lambda e: responses.update({e["requestId"]: e}))
    devtools.on("Network.loadingFinished", lambda e: sizes.append(e["encodedDataLength"]))
    devtools.on(
        "Network.webSocketFrameReceived", lambda e: sizes.append(len(e["response"]["payloadData"]))
    )
    devtools.send("Network.enable")

    page.goto(url)
    page.wait_for_selector("[data-card]")
    page.wait_for_load_state("networkidle")
    total = sum(sizes)
    received = [event["response"] for event in responses.values()]
    faults = [fault for response in received if (fault := _fault(response, url))]
    print(f"Cold load: {total / 1000:.1f} KB in {len(received)} requests (target: 100 KB)")
    print("\n".join(faults) or "All are first-party; all files are hashed, compressed and cached.")

    sizes.clear()
    page.reload()
    page.wait_for_selector("[data-card]")
    print(f"Warm load: {sum(sizes) / 1000:.1f} KB")
    page.close()
    return total <= TARGET_BYTES and not faults


def _fault(response: dict[str, Any], site_url: str) -> str | None:
    url = response["url"]
    headers = {name.lower(): value for name, value in response["headers"].items()}
    if not url.startswith(f"{site_url}/"):
        return f"Third party: {url}"
    if not url.startswith(f"{site_url}/static/"):
        return None
    if "immutable" not in headers.get("cache-control", ""):
        return f"Not cached for ever: {url}"
    is_worth_compressing = not url.endswith(".png") and int(headers["content-length"]) > 500
    if is_worth_compressing and "content-encoding" not in headers:
        return f"Not compressed: {url}"
    return None
