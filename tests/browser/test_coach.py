import re

from playwright.sync_api import expect

from tests.browser.test_playing import REVIEW_SECONDS
from tests.browsers import scrolls_sideways, serious_faults
from tests.people import against_bots, ok, own_moves
from tests.records import ONE_DEAL


def test_a_player_takes_a_hint_and_later_makes_their_costliest_choice_again(table_of):
    (ada,), (page,), _ = table_of("ada")
    match_id = against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL)
    best = ada.read(f"/matches/{match_id}/hint/")["options"][0]["move"]
    page.goto(f"/matches/{match_id}/")
    page.get_by_role("link", name="Hint").click()
    expect(page.locator(".advice .primary")).to_be_in_viewport()
    page.get_by_text("Compare the 14 moves").click()
    expect(page.locator(".options tbody tr")).to_have_count(14)
    assert not serious_faults(page)
    assert not scrolls_sideways(page)
    page.locator(".options button").first.click()
    expect(page.locator("#status")).to_contain_text("Your turn")
    assert own_moves(ada, match_id)[0]["card"] == best["card"]

    while moves := ada.match(match_id)["legal_moves"]:
        ok(ada.move(match_id, moves[0]))
    page.goto(f"/matches/{match_id}/review/")
    expect(page.get_by_role("heading", name="Your story")).to_be_in_viewport(
        timeout=REVIEW_SECONDS * 1000
    )
    page.get_by_role("link", name="Choose again").first.click()
    expect(page.locator(".options")).to_have_count(0)
    assert not serious_faults(page)
    page.locator(".bidding label").last.click()
    page.get_by_role("button", name="Seal the").first.click()
    expect(page.locator("#answer h2")).to_be_in_viewport()
    expect(page.locator(".options").get_by_text("your pick")).to_have_count(1)
    assert not serious_faults(page)
    assert not scrolls_sideways(page)

    page.get_by_role("link", name="The story").click()
    page.locator("#told > .row a").first.click()
    story = page.locator("#told h2")
    expect(story).to_contain_text("Strong bot")
    whose = story.inner_text()
    page.get_by_role("link", name="Next").click()
    with page.expect_navigation():
        page.get_by_label("Cards").select_option(index=1)
    page.get_by_role("link", name=re.compile("Compare|find better")).last.click()
    page.get_by_role("button", name="Just show me").or_(page.locator("#answer h2")).click()
    page.get_by_role("link", name="What happened").click()
    expect(story).to_have_text(whose)
