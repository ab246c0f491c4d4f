"""What is fetched when. The benchmark says how long it takes."""

import pytest
from playwright.sync_api import expect

from tests.conditions import eventually
from tests.figures.helpers import table
from tests.people import play_to_the_end, start_match
from tests.records import ONE_DEAL

SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"


@pytest.mark.parametrize(("script", "fetches"), [("", [1, 0]), (SAVE_DATA, [0, 0])])
def test_plotly_is_fetched_ahead_once_unless_data_is_dear(server, open_browser, script, fetches):
    page, asked = open_browser(server.url), []
    page.on("request", lambda request: "plotly" in request.url and asked.append(request))
    page.add_init_script(script)
    page.clock.install()
    for wanted in fetches:
        page.goto("/rules/")
        page.clock.run_for(60_000)
        if wanted:
            page.wait_for_function("() => localStorage.fetchedAhead")
        page.wait_for_load_state("networkidle")
        assert len(asked) == wanted
        assert page.evaluate("typeof Plotly") == "undefined"
        asked.clear()


def test_figures_are_there_without_plotly_and_a_far_chart_waits_to_be_seen(table_of):
    people, (page, *_), slug = table_of("ada", "bo", "cy", viewport={"width": 360, "height": 300})
    play_to_the_end(*start_match("jazzy_gops", people, club=slug, options=ONE_DEAL))
    eventually(lambda: table(people[0], "leaderboard", "jazzy_gops", slug))
    held = []
    page.route("**/plotly-*", lambda route: held.append(route))
    page.goto(f"/clubs/{slug}/cards/?game=jazzy_gops", wait_until="domcontentloaded")
    expect(page.locator("#cards table")).to_be_attached()
    expect(page.locator("#cards h3")).to_be_visible()
    page.unroute_all()

    page.reload()
    first, last = page.locator(".chart").first, page.locator(".chart").last
    first.scroll_into_view_if_needed()
    expect(first).to_contain_class("js-plotly-plot")
    expect(last).not_to_contain_class("js-plotly-plot")
    last.scroll_into_view_if_needed()
    expect(last).to_contain_class("js-plotly-plot")


def test_a_tap_shows_before_its_reply_and_takes_one_request(table_of):
    people, pages, _ = table_of("ada", "bo")
    match_id, (first, _) = start_match("gazump", people)
    page, held = pages[people.index(first)], []
    page.goto(f"/matches/{match_id}/")
    page.route("**/move/", lambda route: held.append(route))
    page.get_by_role("button", name="Roll the dice").click()
    expect(page.locator("button.pressed")).to_have_css("outline-style", "solid")
    with page.expect_response("**/move/") as reply:
        held.pop().continue_()
    assert reply.value.status == 200
    expect(page.locator("#story")).to_contain_text("You rolled")
