"""Chromium, driven by Playwright."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.conditions import required
from tests.people import PASSWORD

expect.set_options(timeout=30_000)

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
# A name that is not localhost, so the browser treats plain HTTP as insecure.
LAPTOP = "laptop.test"
# By default axe passes over text of one character, which is most cards.
AXE_OPTIONS = {
    "resultTypes": ["violations"],
    "checks": {"color-contrast": {"options": {"ignoreLength": 1}}},
}
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1",
]


# Playwright keeps an event loop running, beside which Django refuses to use the database.
@pytest.fixture(scope="module")
def chromium():
    names = (os.environ.get("TEST_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = required(next(filter(None, map(shutil.which, names)), None), "Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def open_browser(chromium):
    """Opens a phone's browser with cookies of its own. A script or policy error fails the test."""
    contexts, errors = [], []

    def open_one(url, **options):
        contexts.append(chromium.new_context(**{"base_url": url, "viewport": PHONE, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        page.on("request", lambda r: r.url.startswith((url, "data:")) or errors.append(r.url))
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert errors == []


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def tap_and_go_back(control):
    """Chromium cannot be asked to go back while one page gives way to the next."""
    page, here = control.page, control.page.url
    control.click()
    page.wait_for_url(lambda url: url != here)
    page.go_back()


def logged_in(page, person):
    page.goto("/login/")
    page.get_by_label("Your name").fill(person.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Hello").wait_for()
    return page


def serious_faults(page):
    """What axe-core finds, in light and dark, sideways scrolling, and fields that Safari zooms."""
    found = ["scrolls sideways"] if scrolls_sideways(page) else []
    found += page.evaluate("""[...document.querySelectorAll("input, select, textarea")]
        .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
        .map((field) => `${field.name} is under 16 px`)""")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        only = {"runOnly": ["color-contrast"]} if scheme == "dark" else {}
        results = Axe().run(page, options={**AXE_OPTIONS, **only}).response
        found += [
            (page.url, scheme, each["id"], [node["html"] for node in each["nodes"]][:3])
            for each in results["violations"]
            if each["impact"] in ("serious", "critical")
        ]
    return found
