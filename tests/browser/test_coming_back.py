"""A first game with no account, the daily deal and practice, on a phone."""

from playwright.sync_api import expect

from tests.browser.test_playing import REVIEW_SECONDS
from tests.browsers import serious_faults, tap_and_go_back
from tests.people import PASSWORD, against_bots, ok, play_to_the_end
from tests.records import ONE_DEAL

PATIENT = {"timeout": REVIEW_SECONDS * 1000}


def bid_to_the_end(page):
    """Always the last card of the hand."""
    result = page.locator("#outcome h2")
    while True:
        expect(result.or_(page.locator(".bidding label").last).first).to_be_visible()
        if result.is_visible():
            return
        seen = page.locator("main").get_attribute("data-seen")
        page.locator(".bidding label").last.click()
        page.get_by_role("button", name="Seal the").first.click()
        expect(page.locator("main")).not_to_have_attribute("data-seen", seen)


def test_a_visitor_plays_reads_the_review_and_keeps_it_by_signing_up(server, open_browser):
    page = open_browser(server.url, reduced_motion="reduce")
    page.goto("/")
    assert not serious_faults(page)
    tap_and_go_back(page.get_by_role("button", name="Try Jazzy Gops"))
    page.reload()
    page.get_by_role("link", name="Jazzy Gops").click()
    bid_to_the_end(page)
    page.get_by_role("link", name="See the coach’s review").click()
    expect(page.get_by_role("heading", name="Your story")).to_be_visible(**PATIENT)
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Your name").fill("a visitor no more")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Your story")).to_be_visible()
    expect(page.locator(".accuracies")).to_contain_text("a visitor no more")


def test_a_member_plays_the_daily_deal_and_compares_it(table_of):
    (_, bo), (page, _), slug = table_of("ada", "bo")
    play_to_the_end(ok(bo.post(f"/clubs/{slug}/daily/"))["id"], [bo] * 3)
    page.goto("/")
    page.get_by_role("button", name="Play today’s deal").click()
    expect(page.get_by_role("link", name="Hint")).to_have_count(0)
    bid_to_the_end(page)
    page.get_by_role("link", name="See how the others did").click()
    expect(page.get_by_role("link", name="The coach").first).to_be_visible(**PATIENT)
    expect(page.get_by_text("Here you parted from")).to_have_count(1)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert not serious_faults(page)


def test_a_player_practises_a_mistake(table_of):
    (ada,), (page,), _ = table_of("ada")
    while not ada.read("/me/practice/")["own_waiting"]:
        match_id = against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL)
        play_to_the_end(match_id, [ada] * 3)
        page.goto(f"/matches/{match_id}/review/")
        expect(page.get_by_role("heading", name="Your story")).to_be_visible(**PATIENT)
    page.get_by_role("link", name="Practise your mistakes").click()
    assert not serious_faults(page)
    page.get_by_role("button", name="Start a run").click()
    expect(page.get_by_text("You slipped here")).to_be_visible()
    assert not serious_faults(page)
    page.locator(".bidding label").last.click()
    page.get_by_role("button", name="Seal the").first.click()
    expect(page.locator("#answer h2")).to_be_in_viewport()
    expect(page.locator(".options").get_by_text("your pick")).to_have_count(1)
    assert not serious_faults(page)
