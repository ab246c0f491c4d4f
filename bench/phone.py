"""Pages on a slow phone: Chromium at 1.6 Mbit/s and 150 ms, on a quarter of its processor."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from bench import report
from bench.players import PASSWORD, found_club
from bench.sites import Site

ROUND_TRIP_MS = 150
NETWORK = {"latency": ROUND_TRIP_MS, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
CHART_PAGE = "/clubs/demo/cards/?game=jazzy_gops"
READING_MS = 15_000
FLAGS = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]

WORDS_MS = """new Promise((done) => new PerformanceObserver((paints) => paints
    .getEntriesByName("first-contentful-paint").forEach((paint) => done(paint.startTime))
).observe({type: "paint", buffered: true}))"""
NOTE_THE_CHART = """addEventListener("drawn", () => (window.drawnAt ??= performance.now()), true)"""
# Each time is taken once the frame that shows the change has been painted.
TAP_MS = """async () => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const updated = new Promise((done) => document.addEventListener("updated", done));
    const began = performance.now(), button = document.querySelector("#moves button[name=move]");
    button.click();
    if (!button.matches(".pressed")) throw new Error("The tap showed nothing.");
    await painted();
    const pressed = performance.now() - began;
    await updated.then(painted);
    return [pressed, performance.now() - began];
}"""


def measure(site: Site, scale: float) -> None:
    rounds = range(ceil(5 * scale))
    with site.serving("--demo"):
        site.wait_until_quiet()
        token = asyncio.run(found_club(site.port, 1))["player0"]
        with _chromium() as browser:
            ahead, cached = zip(*(_charts(browser, site) for _ in rounds), strict=True)
            words = [_words(browser, site) for _ in rounds]
            pressed, moved = zip(*_taps(browser, site, token, ceil(20 * scale)), strict=True)
    report.state("The spread of cards, on a first visit", median(words), "ms", at_most=2000)
    what = "First chart after another page, against a later one"
    report.compare(what, median(ahead), median(cached), "ms", at_most=2)
    report.state("From a tap until something shows", median(pressed), "ms", at_most=100)
    what = "From a tap to its result, against a round trip"
    report.compare(what, median(moved), ROUND_TRIP_MS, "ms", at_most=2)


@contextmanager
def _chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@contextmanager
def _new_phone(browser: Browser, site: Site) -> Iterator[Page]:
    url = f"http://127.0.0.1:{site.port}"
    with browser.new_context(base_url=url, viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.add_init_script(NOTE_THE_CHART)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        yield page


def _words(browser: Browser, site: Site) -> float:
    with _new_phone(browser, site) as page:
        page.goto(CHART_PAGE, wait_until="commit")
        return float(page.evaluate(WORDS_MS))


def _charts(browser: Browser, site: Site) -> list[float]:
    with _new_phone(browser, site) as page:
        page.goto("/rules/")
        page.wait_for_timeout(READING_MS)
        times = []
        for _ in ("first", "later"):
            page.goto(CHART_PAGE)
            times.append(page.wait_for_function("() => window.drawnAt").json_value())
            page.goto("/rules/")
        return times


def _taps(browser: Browser, site: Site, token: str, count: int) -> Iterator[list[float]]:
    """In Gazump against a bot, whose answer is part of each result."""
    with _new_phone(browser, site) as page:
        page.goto("/login/")
        page.get_by_label("Your name").fill("player0")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_timeout(READING_MS)
        for _ in range(count):
            if not page.locator("#moves button[name=move]").count():
                asked = {"game": "gazump", "players": ["player0", "bot:medium"]}
                login = {"Authorization": f"Bearer {token}"}
                match = page.request.post("/api/v1/matches/", data=asked, headers=login).json()
                page.goto(f"/matches/{match['id']}/")
            page.keyboard.press("Escape")
            page.wait_for_timeout(1500)
            yield page.evaluate(TAP_MS)
