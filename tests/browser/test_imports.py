from playwright.sync_api import expect

from tests.browsers import logged_in, serious_faults
from tests.conditions import eventually
from tests.figures.helpers import table
from tests.records import as_lines, season_of


def test_an_archive_is_uploaded_previewed_and_stored_by_the_worker(server, open_browser, tmp_path):
    ada = server.person("ada")
    slug = server.club_of(ada)
    file = tmp_path / "old.jsonl"
    file.write_text(as_lines(season_of("gazump", 40, [ada.name, "<b>bo</b>", "Zoë"])))
    assert file.stat().st_size > 65_536

    page = logged_in(open_browser(server.url), ada)
    page.goto(f"/clubs/{slug}/imports/")
    page.get_by_label("The file").set_input_files(file)
    page.get_by_role("button", name="Upload and preview").click()
    expect(page.locator("#import")).to_contain_text("New guests: <b>bo</b>, Zoë")
    assert not serious_faults(page)
    page.get_by_role("button", name="Store them").click()
    expect(page.locator("#import")).to_contain_text("40 matches were added")
    eventually(lambda: sum(row["wins"] for row in table(ada, "leaderboard", "gazump", slug)) == 40)

    page.goto(f"/clubs/{slug}/matches/")
    with page.expect_download() as downloading:
        page.get_by_role("link", name="archive").click()
    assert len(downloading.value.path().read_text().splitlines()) == 40
    page.goto(f"/clubs/{slug}/results/")
    assert not serious_faults(page)


def test_headings_are_ticked_as_people_and_a_mended_score_replaces_the_first(
    server, open_browser, tmp_path
):
    ada = server.person("ada")
    slug = server.club_of(ada)
    (file := tmp_path / "old.csv").write_text("Date,Game,Al,Bo,Laps\n2024-03-14,Gazump,0,2,31")
    page = logged_in(open_browser(server.url), ada)
    page.goto(f"/clubs/{slug}/imports/")
    page.get_by_label("The file").set_input_files(file)
    page.get_by_role("button", name="Upload and preview").click()
    for name in ("Al", "Bo"):
        page.get_by_role("checkbox", name=name).check()
    assert not serious_faults(page)
    page.get_by_role("button", name="These are the people").click()
    expect(page.locator("#import")).to_contain_text("1. Al (0), 2. Bo (2)")
    page.get_by_role("button", name="Store it").click()
    expect(page.locator("#import")).to_contain_text("1 match was added")

    file.write_text("Date,Game,Al,Bo\n2024-03-14,Gazump,0,4")
    page.goto(f"/clubs/{slug}/imports/")
    page.get_by_label("The file").set_input_files(file)
    page.get_by_role("button", name="Upload and preview").click()
    page.get_by_label("Replace").check()
    assert not serious_faults(page)
    page.get_by_role("button", name="Use these answers").click()
    page.get_by_role("button", name="Store it").click()
    expect(page.locator("#import")).to_contain_text("1 match was replaced")


def test_a_member_enters_a_result_by_tapping_its_players(server, open_browser):
    ada, bo, cy = map(server.person, ("ada", "bo", "cy"))
    slug = server.club_of(ada, bo, cy)
    page = logged_in(open_browser(server.url), bo)
    page.goto(f"/clubs/{slug}/")
    page.get_by_role("link", name="Enter a result").click()
    for person in (ada, cy, bo, ada):
        page.get_by_role("button", name=person.name).click()
    assert not serious_faults(page)
    page.get_by_role("button", name="Save the result").click()
    expect(page.locator("tbody th")).to_have_text([cy.name, bo.name])

    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("You have saved this result")
    page.get_by_role("link", name="Enter another").click()
    for n, (person, score) in enumerate(((ada, "4"), (bo, "0")), start=1):
        page.get_by_role("button", name=person.name).click()
        page.get_by_label(f"Score of player {n}").fill(score)
    page.get_by_role("button", name="Save the result").click()
    expect(page.locator(".notice.warning")).to_contain_text(f"{ada.name} (4) is placed above")
    page.get_by_role("button", name="Rank by the scores").click()
    expect(page.locator("tbody th")).to_have_text([bo.name, ada.name])
