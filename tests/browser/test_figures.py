from playwright.sync_api import expect

from tests.browsers import scrolls_sideways, serious_faults
from tests.conditions import eventually
from tests.figures.helpers import GAMES, table
from tests.people import play_to_the_end, start_match
from tests.records import ONE_DEAL


def test_matches_played_over_http_are_analysed_by_the_worker_and_drawn(either_server, open_browser):
    people = [either_server.person(name) for name in ("ada", "<b>bo</b>", "</script>")]
    slug = either_server.club_of(*people)
    page = open_browser(either_server.url)
    for game, options in zip(GAMES, ({}, ONE_DEAL), strict=True):
        match_id, seated = start_match(game, people, club=slug, options=options)
        end = play_to_the_end(match_id, seated)
        winner = end["players"][end["result"]["ranks"].index(1)]
        rows = eventually(lambda game=game: table(people[0], "leaderboard", game, slug))
        assert (rows[0]["player"], rows[0]["wins"]) == (winner, 1)

        page.goto(f"/clubs/{slug}/leaderboard/?game={game}")
        names = [row["player"] for row in rows]
        expect(page.locator("tbody th a")).to_have_text(names)
        page.get_by_label("The rating of").select_option(label=names[-1])
        expect(page.locator("tr.followed th a")).to_have_text(names[-1])
        expect(page.locator(".chart .xtick")).to_have_text(["0", "1"])
        assert not scrolls_sideways(page)

        page.get_by_role("link", name="Cards").click()
        cards = [
            r for r in table(people[0], "cards", game, slug) if r.get("dealt") or r.get("bids")
        ]
        expect(page.locator("#cards .chart .errorbar")).to_have_count(len(cards))
        assert not scrolls_sideways(page)
        page.get_by_label("Player", exact=True).select_option(label=winner)
        page.wait_for_url("**player=*")
        expect(page.get_by_role("button", name="Show")).to_have_count(0)

    page.get_by_role("link", name="Club", exact=True).click()
    expect(page.locator(".podium").first.locator("li")).to_have_count(3)
    assert serious_faults(page) == []
    page.get_by_role("link", name="Closest finish").first.click()
    page.get_by_role("link", name="Review").first.click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#counter")).to_contain_text("1 of")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.goto(page.get_by_label("Link to this position").input_value())
    expect(page.locator("#counter")).to_contain_text("1 of")


def test_the_api_reference_is_drawn_with_nothing_from_outside(server, open_browser):
    page = open_browser(server.url)
    page.goto("/api/v1/docs/")
    page.get_by_role("link", name="matches", exact=True).click()
    expect(page.locator('[data-path="/api/v1/matches/{id}/moves/"]')).to_be_visible(timeout=20_000)
