"""A cup night and a table's talk, on phones and on the wall, with a real server."""

from playwright.sync_api import expect

from tests.browsers import DESKTOP, logged_in, serious_faults
from tests.conditions import eventually
from tests.people import ok, start_match


def test_a_cup_night_shows_by_itself_on_each_phone_and_the_wall(server, open_browser):
    ada, bo = map(server.person, ("ada", "bo"))
    slug = server.club_of(ada, bo)
    organiser, phone = (logged_in(open_browser(server.url), each) for each in (ada, bo))
    organiser.goto(f"/clubs/{slug}/tournaments/new/")
    organiser.get_by_label(bo.name).check()
    organiser.get_by_label("New guests").fill("<b>Di</b>")
    organiser.get_by_label("Rounds", exact=True).fill("1")
    assert not serious_faults(organiser)
    organiser.get_by_role("button", name="Set it up").click()
    expect(organiser.get_by_text("2 entered")).to_be_visible()
    wall = logged_in(open_browser(server.url, viewport=DESKTOP), ada)
    wall.goto(f"{organiser.url}screen/")
    phone.goto(organiser.url)

    organiser.get_by_role("button", name="Start with 2 players").click()
    expect(phone.get_by_text("You are at table 1")).to_be_visible()
    expect(wall.locator(".tables")).to_contain_text("<b>Di</b>")
    phone.get_by_role("link", name="Enter the result").click()
    for name in (bo.name, "<b>Di</b>"):
        phone.get_by_role("button", name=name).click()
    phone.get_by_role("button", name="Save the result").click()
    expect(wall.locator("header .big")).to_contain_text(f"{bo.name} won")
    expect(organiser.locator(".chart .legend")).to_contain_text("<b>Di</b>", timeout=30_000)
    assert [serious_faults(page) for page in (organiser, wall)] == [[], []]


def test_talk_arrives_at_the_table_and_is_unread_until_it_is_opened(server, open_browser):
    ada, bo = map(server.person, ("ada", "bo"))
    match_id, _ = start_match("gazump", [ada, bo])
    path = f"/matches/{match_id}/messages/"
    page = logged_in(open_browser(server.url), bo)
    page.goto(f"/matches/{match_id}/")
    ok(ada.post(path, {"text": "<i>Good luck</i>"}))
    expect(page.locator("#unread")).to_contain_text("1")
    page.locator("#talk > summary").click()
    eventually(lambda: bo.read("/me/unread/")["results"] == [])

    page.get_by_label("Your message").fill("You too")
    ok(ada.post(path, {"text": "Still there?"}))
    expect(page.locator(".thread p")).to_have_text(["<i>Good luck</i>", "Still there?"])
    page.get_by_label("Your message").press("Enter")
    expect(page.get_by_label("Your message")).to_have_value("")
    assert ada.read(path)["results"][-1]["text"] == "You too"
    assert not serious_faults(page)
