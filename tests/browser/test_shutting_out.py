from playwright.sync_api import expect

from tests.browser.test_notices import SUBSCRIBE
from tests.browsers import logged_in, serious_faults
from tests.people import ok
from tests.receivers import subscription


def test_logging_out_ends_the_browsers_notices(server, open_browser):
    ada = server.person("ada")
    page = logged_in(open_browser(server.url, permissions=["notifications"]), ada)
    page.goto("/account/notices/")
    page.evaluate(SUBSCRIBE, subscription("https://push.test/library")[0])
    page.get_by_role("button", name="Turn on notices here").click()
    expect(page.get_by_text("https://push.test/library")).to_be_visible()
    page.get_by_role("button", name="Log out").click()
    page.get_by_role("link", name="Log in").first.wait_for()
    assert ada.read("/me/channels/")["results"] == []


def test_strangers_lines_arrive_live_and_one_leads_to_a_lobby_with_its_order(server, open_browser):
    ada, bo, pest = map(server.person, ("ada", "bo", "pest"))
    page = logged_in(open_browser(server.url), ada)
    for person in (pest, pest, bo):
        asked = {"game": "gazump", "players": [person.name, ada.name, "bot:strong", None]}
        match_id = ok(person.post("/matches/", asked))["id"]
    expect(page.get_by_role("link", name="invites you to")).to_have_count(2)
    assert not serious_faults(page)
    page.get_by_role("button", name=f"Mute {pest.name}").click()
    expect(page.get_by_text("is muted")).to_be_visible()
    page.get_by_role("link", name="invites you to").click()
    order = page.get_by_label("Whether to GAZUMP")
    expect(order).to_have_value('"always"')
    assert not serious_faults(page)
    page.get_by_role("button", name="Accept").click()
    save = page.get_by_role("button", name="Save the order")
    save.wait_for()
    order.select_option(label="Never")
    # The lobby refreshes itself, which must not undo a choice that is not yet saved.
    ok(bo.put(f"/matches/{match_id}/seats/2/", {"player": "bot:random"}))
    expect(page.get_by_text("Random bot")).to_be_visible()
    save.click()
    expect(page.get_by_text("Your orders are saved")).to_be_visible()
    assert ada.match(match_id)["orders"]["gazump"] == "never"
