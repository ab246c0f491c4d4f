"""A cup night and a table's talk, on phones and on the wall, with a real server."""

import pytest
from playwright.sync_api import expect

from tests.browsers import DESKTOP, logged_in, serious_faults
from tests.conditions import eventually
from tests.people import ok, start_match
from tests.tournaments.events import cup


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


def test_a_message_that_follows_one_just_read_has_its_badge(server, open_browser):
    ada, bo = map(server.person, ("ada", "bo"))
    match_id, _ = start_match("gazump", [ada, bo])
    page = logged_in(open_browser(server.url), bo)
    page.goto(f"/matches/{match_id}/")
    for text in ("One", "Two", "Three"):
        ok(ada.post(f"/matches/{match_id}/messages/", {"text": text}))
        expect(page.locator("#unread")).to_contain_text("1", timeout=10_000)
        page.locator("#talk > summary").click()
        eventually(lambda: bo.read("/me/unread/")["results"] == [])
        page.locator("#talk > summary").click()
        expect(page.locator("#unread .badge")).to_have_count(0)


def test_a_thread_opens_at_its_unread_and_a_reply_goes_on_from_its_end(server, open_browser):
    ada, bo = map(server.person, ("ada", "bo"))
    others = [server.person(name) for name in ("cy", "di", "ed")]
    path = f"/clubs/{server.club_of(ada, bo, *others)}/"
    said = (others[n % 3].post(f"{path}messages/", {"text": f"Line {n}."}) for n in range(60))
    ids = [ok(reply)["id"] for reply in said]
    bo.put(f"{path}messages/read/", {"id": ids[1]})
    page = logged_in(open_browser(server.url), bo)
    page.goto(f"{path}talk/")
    expect(page.get_by_text("Line 2.")).to_be_in_viewport()
    ok(ada.post(f"{path}messages/", {"text": "One more"}))
    expect(page.locator(".thread p")).to_have_count(59)
    expect(page.get_by_text("Line 2.")).to_be_in_viewport()

    page.get_by_role("link", name="Earlier messages").click()
    expect(page.locator(".thread p")).to_have_count(2)
    page.get_by_label("Your message").fill("Yes, @a")
    page.locator("#names").get_by_role("button", name=ada.name).click()
    page.get_by_label("Your message").press("Enter")
    expect(page.get_by_text(f"Yes, @{ada.name}")).to_be_in_viewport()
    ok(ada.post(f"{path}messages/", {"text": "Good"}))
    expect(page.get_by_text("Good", exact=True)).to_be_in_viewport()


MEASURED = """() => [...document.querySelectorAll(".flow")].map((flow) => {
    const box = flow.parentElement.getBoundingClientRect();
    const shown = [...flow.querySelectorAll(":scope > :not([hidden])")];
    const parts = shown.flatMap((each) => [each, ...each.children]);
    return {
        size: parseFloat(getComputedStyle(flow).fontSize) / innerHeight,
        is_inside: box.right <= innerWidth && box.bottom <= innerHeight && parts
            .map((each) => each.getBoundingClientRect())
            .every((each) => each.right < box.right + 1 && each.bottom < box.bottom + 1),
        is_whole: shown.length === flow.children.length || "page" in flow.parentElement.dataset,
    };
})"""


@pytest.mark.parametrize("players", [6, 30, 200])
def test_the_wall_can_be_read_across_a_room_at_each_stage(server, open_browser, players):
    ada = server.person("ada")
    event = cup(ada, [], start=False, slug=server.club_of(ada), rounds=1)
    for n in range(players):
        name = f"{n} Maximiliane Featherstonehaugh-Smythe" if n % 3 == 0 else f"Jo {n}"
        ok(event.post("entrants", {"player": name, "add_guest": True}))
    wall = logged_in(open_browser(server.url), ada)
    for step in (list, lambda: event.post("start"), event.finish_all):
        step()
        for width, height in ((1280, 720), (1366, 768)):
            wall.set_viewport_size({"width": width, "height": height})
            wall.goto(f"{event.path}screen/")
            panes = wall.evaluate(MEASURED)
            assert {(p["size"] > 0.029, p["is_inside"], p["is_whole"]) for p in panes} == {
                (True,) * 3
            }, (step, width, panes)
