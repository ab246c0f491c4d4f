from playwright.sync_api import expect

from tests.browsers import logged_in, serious_faults
from tests.conditions import eventually
from tests.history.helpers import result
from tests.people import ok


def test_an_organiser_copies_a_snippet_that_works_on_another_site(
    server, open_browser, chromium, receiver
):
    ada = server.person("ada")
    slug = server.club_of(ada, visibility="private")
    ok(ada.post(f"/clubs/{slug}/results/", result(ada.name, "W" * 40)))
    eventually(lambda: ada.read(f"/clubs/{slug}/leaderboard/?game=gazump")["results"])
    page = logged_in(open_browser(server.url), ada)
    page.goto(f"/clubs/{slug}/manage/")
    page.get_by_role("link", name="A leaderboard for").click()
    page.get_by_role("button", name="Share it").click()
    frame, picture, address = (
        page.get_by_label(label).input_value() for label in ("Paste this", "Or this", "as JSON")
    )
    assert serious_faults(page) == []

    receiver.page = frame + picture
    with chromium.new_context() as visitor:
        site = visitor.new_page()
        site.goto(receiver.url)
        board = site.frame_locator("iframe")
        expect(board.get_by_role("row").nth(1)).to_contain_text(ada.name)
        assert site.evaluate("document.images[0].naturalWidth") > 0
        fetched = site.evaluate("(url) => fetch(url).then((reply) => reply.json())", address)
        assert fetched["matches"] == 1

        page.get_by_role("link", name="Open its page").click()
        assert serious_faults(page) == []
        page.go_back()
        page.get_by_role("link", name="Stop sharing").click()
        page.get_by_role("button", name="Stop sharing").click()
        expect(page.get_by_text("is no longer shared")).to_be_visible()
        site.reload()
        expect(board.get_by_text("not shared any more")).to_be_visible()
