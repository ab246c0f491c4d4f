"""A club's five questions, each in at most four taps from its front page on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults, tap_and_go_back
from tests.conditions import eventually
from tests.records import NEW_YEAR, as_lines, season_of, table_results


@pytest.fixture
def front_page(server, open_browser, tmp_path):
    ada = server.person("ada")
    slug = server.club_of(ada)
    for name, month in (("January", "01"), ("February", "02")):
        days = {"first_day": f"2024-{month}-01", "last_day": f"2024-{month}-28"}
        ada.post(f"/clubs/{slug}/seasons/", {"name": name, **days})
    names = ("Hazel", "Alder", "Rowan")
    records = [*season_of("gazump", 6, names), *season_of("jazzy_gops", 3, names)]
    records += table_results([names], NEW_YEAR.replace(month=2))
    (archive := tmp_path / "history.jsonl").write_text(as_lines(records))
    server.installation.printed("import_archive", archive, "--club", slug)

    def is_counted():
        boards = [f"/clubs/{slug}/leaderboard/?game={game}" for game in ("gazump", "jazzy_gops")]
        return all(each["results"] and not each["updating"] for each in map(ada.read, boards))

    eventually(is_counted)
    page = open_browser(server.url)

    def after_tapping(*names):
        page.goto(f"/clubs/{slug}/")
        for name in names:
            page.get_by_role("link", name=name, exact=True).first.click()
        assert serious_faults(page) == []
        return page

    return after_tapping


def test_each_question_takes_at_most_four_taps(front_page):
    page = front_page("Explorer", "Jazzy Gops", "10", "Between")
    expect(page.locator("#answer")).to_contain_text("Bids for the 10 when in between")
    expect(page.locator("#answer h3")).to_be_in_viewport()
    page.get_by_role("link", name="such bids").click()
    page.locator(".entry").first.click()
    page.locator("#explore a").first.click()
    expect(page.locator("#answer")).to_contain_text("Bids for the 10 when in between")

    page = front_page("Explorer", "None", "3")
    expect(page.locator("#answer h3")).to_contain_text("At a table of 3, hands with no 11 or 12")
    tap_and_go_back(page.get_by_role("link", name="Add a 7"))
    page.get_by_label("Player", exact=True).select_option(label="Hazel")
    expect(page.locator("#answer h2")).to_have_text(
        "Hands with no 11 or 12, at a table of 3, Hazel’s only"
    )

    page = front_page("Leaderboard", "Hazel", "Compare with Alder")
    expect(page.locator("#verdict h2")).to_contain_text("too close to call")

    page = front_page("Leaderboard", "The season’s story")
    expect(page.locator("#champion")).to_contain_text("1 Feb 2024 to 28 Feb 2024")

    page = front_page("Cards")
    expect(page.locator("#spread li")).to_have_count(12)
    expect(page.locator("#spread li").last).to_be_in_viewport()
    page.locator("#cards .chart").scroll_into_view_if_needed()
    page.locator("#cards .chart .trace").last.locator(".point").nth(6).click(force=True)
    page.get_by_role("link", name="Card: 7 · See").click()
    expect(page.locator(".entry").first).to_contain_text(re.compile("Was dealt .*7"))

    page = front_page("Cards")
    page.locator("#spread a").last.click()
    expect(page.locator("#copies h3")).to_contain_text("A 12 hurts")
    assert serious_faults(page) == []
