"""Chromium, driven by Playwright."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.services import required

PHONE = {"width": 360, "height": 740}
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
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
