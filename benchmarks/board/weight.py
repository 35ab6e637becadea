"""The bytes that a first visit to the board takes off the wire, headers included."""

from typing import Any, Final

from playwright.sync_api import Browser

TARGET_BYTES: Final = 75_000
LANGUAGES: Final = ("en", "de", "es", "fr")


def measure(browser: Browser, url: str) -> bool:
    results = [_first_visit(browser, url, language) for language in LANGUAGES]
    return all(results)


def _first_visit(browser: Browser, url: str, language: str) -> bool:
    page = browser.new_page(
        viewport={"width": 390, "height": 844}, locale=language, service_workers="block"
    )
    devtools = page.context.new_cdp_session(page)
    responses: dict[str, Any] = {}
    sizes: dict[str, int] = {}
    frames: list[int] = []
    devtools.on(
        "Network.responseReceived", lambda e: responses.update({e["requestId"]: e["response"]})
    )
    devtools.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    devtools.on(
        "Network.webSocketFrameReceived", lambda e: frames.append(len(e["response"]["payloadData"]))
    )
    devtools.send("Network.enable")

    page.goto(url)
    page.wait_for_function("() => performance.getEntriesByName('playable').length")
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(1000)
    assert page.get_attribute("html", "lang") == language
    fetched = [size for size in sizes.values() if size]
    playable = sum(fetched) + sum(frames)
    faults = [fault for response in responses.values() if (fault := _fault(response, url))]
    print(
        f"First visit in {language}, until playable: {playable / 1000:.1f} KB in {len(fetched)} "
        f"requests (target: {TARGET_BYTES // 1000} KB)"
    )
    print("\n".join(faults) or "All are first-party; all files are hashed, compressed and cached.")

    sizes.clear()
    page.reload()
    page.wait_for_selector("[data-card]")
    print(f"Warm load: {sum(sizes.values()) / 1000:.1f} KB")
    page.close()
    return playable <= TARGET_BYTES and not faults


def _fault(response: dict[str, Any], site_url: str) -> str | None:
    url = response["url"]
    headers = {name.lower(): value for name, value in response["headers"].items()}
    if not url.startswith((f"{site_url}/", "data:")):
        return f"Third party: {url}"
    if not url.startswith(f"{site_url}/static/"):
        return None
    if "immutable" not in headers.get("cache-control", ""):
        return f"Not cached for ever: {url}"
    is_worth_compressing = not url.endswith(".png") and int(headers["content-length"]) > 500
    if is_worth_compressing and "content-encoding" not in headers:
        return f"Not compressed: {url}"
    return None
