"""Whole matches in Chromium, each player in a browser of their own."""

import json
import re
from itertools import pairwise

from playwright.sync_api import expect

from tests.browsers import scrolls_sideways, serious_faults, tap_and_go_back
from tests.conditions import eventually
from tests.people import against_bots, ok, own_moves, play_to_the_end, start_match
from tests.records import ONE_DEAL

# Reviews run at a low priority, so on a busy machine they wait for every other test.
REVIEW_SECONDS = 240


def create_and_join(people, pages, game, pace):
    host, *guests = pages
    host.get_by_role("link", name="New match with people").click()
    host.get_by_role("radio", name=pace).check()
    host.get_by_role("radio", name=game).check()
    for number, person in enumerate(people[1:], start=1):
        host.get_by_label(f"Opponent {number}").select_option(person.name)
    assert not serious_faults(host)
    host.get_by_role("button", name="Create the match").click()
    for page in guests:
        # Their home page was already open, and learns of the invitation by itself.
        expect(page).to_have_title(re.compile(r"^\(1\) Home"))
        page.locator(".urgent .entry").click()
        page.get_by_role("button", name="Accept").click()
    for page in pages:
        expect(page.locator(".felt")).to_be_visible()
    return host.url.split("/")[-2]


def play_out(match_id, people, pages, make_move):
    """No page is ever reloaded."""
    while (match := people[0].match(match_id))["status"] == "active":
        awaited = [match["players"][seat] for seat in match["waiting_on"]]
        for person, page in zip(people, pages, strict=True):
            if person.name in awaited:
                turn = person.match(match_id)["legal_moves"][0]["turn"]
                buttons = page.locator(f"#moves button[value*='\"turn\": {turn},']")
                buttons.first.wait_for(state="attached")
                make_move(page)
                buttons.first.wait_for(state="detached")
    winner = match["players"][match["result"]["ranks"].index(1)]
    for person, page in zip(people, pages, strict=True):
        said = "You won!" if person.name == winner else f"{winner} won."
        expect(page.locator(".outcome h2")).to_have_text(said)
    return match


def step_through_review(page, person, match):
    page.get_by_role("link", name="Review").click()
    page.locator("#chances").scroll_into_view_if_needed(timeout=REVIEW_SECONDS * 1000)
    legend = page.locator(".legendtext")
    expect(legend.first).to_have_text(person.name)
    expect(legend).to_have_count(min(len(match["players"]), 4))
    review = person.read(f"/matches/{match['id']}/review/")
    stops = json.loads(page.get_by_role("slider").get_attribute("data-stops"))
    count = len(stops) - 1
    counter = page.locator("#counter")

    page.keyboard.press("ArrowRight")
    expect(counter).to_have_text(f"1 of {count}")
    page.keyboard.press("End")
    expect(counter).to_have_text(f"{count} of {count}")
    final = ["100%" if rank == 1 else "0%" for rank in match["result"]["ranks"]]
    expect(page.locator(".chances strong")).to_have_text(final)
    assert not serious_faults(page)

    page.get_by_role("slider").fill("6")
    expect(page).to_have_url(re.compile(rf"\?at={stops[6]}$"))
    board = page.locator("#position").inner_text()
    page.reload()
    assert page.locator("#position").inner_text() == board
    page.locator("#chances").scroll_into_view_if_needed()
    eventually(lambda: page.evaluate("chances.layout?.shapes[0].x0") == 6)

    turning = sum(stop < review["turning_points"][0]["n"] for stop in stops)
    page.locator("h3:text('Turning points') + ul a").first.click()
    expect(counter).to_have_text(f"{turning} of {count}")
    # A long match has several moves to a pixel, so spread out the first few before the tap.
    page.evaluate("Plotly.relayout(chances, { 'xaxis.range': [-0.5, 9.5] }).then(() => null)")
    page.locator(".nsewdrag").click(position={"x": 1, "y": 100}, force=True)
    expect(counter).to_have_text(f"0 of {count}")


def test_gazump_over_days_by_keyboard_and_its_review(table_of):
    people, pages, _ = table_of("<b>x</b>", "</script>")
    match_id = create_and_join(people, pages, "Gazump", "3 days")
    assert all(person.match(match_id)["orders"]["auto_roll"] for person in people)

    def press_enter(page):
        expect(page.locator("#moves button").first).to_be_enabled()
        page.locator("#moves button").first.press("Enter")

    match = play_out(match_id, people, pages, press_enter)
    page = pages[0]
    step_through_review(page, people[0], match)
    expect(page.locator(".felt .back")).to_have_count(0)
    page.get_by_label("Cards").select_option("1")
    expect(page.locator(".felt .back")).to_have_count(6)


def test_a_live_deal_of_jazzy_gops_and_its_review(table_of):
    people, pages, _ = table_of("ada", "<b>bo</b>", "Zoë")
    match_id = create_and_join(people, pages, "one deal", "2 minutes")
    assert not serious_faults(pages[0])

    def bid(page):
        cards = page.locator(".bidding label")
        cards.nth(pages.index(page) * 5 % cards.count()).click()
        page.get_by_role("button", name="Seal").last.click()

    match = play_out(match_id, people, pages, bid)
    assert not serious_faults(pages[1])
    step_through_review(pages[0], people[0], match)
    pages[0].keyboard.press("End")
    for heading in ("which other bids would have taken it?", "How the piles scored"):
        expect(pages[0].locator("#position")).to_contain_text(heading)


def test_no_slip_of_the_hand_or_network_makes_a_move(table_of):
    (ada,), (page,), _ = table_of("ada")
    page.get_by_role("button", name="Jazzy Gops").dblclick()
    page.locator(".bidding").wait_for()
    (match_id,) = [match["id"] for match in ada.read("/matches/")["results"]]
    stale = page.context.new_page()
    stale.route("**/news/**", lambda route: None)
    stale.goto(page.url)

    # An Ace asks high or low, and neither choosing it nor Enter seals anything.
    page.locator(".bidding input").first.press("Space")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Seal")).to_have_text(
        ["Seal the high Ace above a King", "Seal the low Ace below a 2"]
    )
    assert own_moves(ada, match_id) == []
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#story")).to_contain_text("You bid a high Ace")
    expect(page.locator(".bidding input").first).to_be_focused()

    stale.locator(".bidding label").last.click()
    stale.get_by_role("button", name="Seal the King").click()
    expect(stale.locator("#messages")).to_contain_text("That move was not made")

    page.context.set_offline(True)
    page.locator(".bidding label").last.click()
    page.get_by_role("button", name="Seal the King").click()
    expect(page.locator("#messages")).to_contain_text("No answer from the server")
    page.context.set_offline(False)
    expect(page.locator("#messages")).to_be_empty()

    tap_and_go_back(page.get_by_role("link", name="Story"))
    expect(page.get_by_role("button", name="Seal")).to_have_count(0)
    assert [move["card"] for move in own_moves(ada, match_id)] == ["A"]


def test_a_tap_that_lands_on_a_button_which_has_just_appeared_does_nothing(table_of):
    (ada,), (page,), _ = table_of("ada")
    page.get_by_role("button", name="Gazump").click()
    page.locator("#moves button").first.wait_for()
    match_id = page.url.split("/")[-2]
    page.evaluate("""() => new Promise((resolve) => {
        const tap = () => document.querySelector("#moves button")?.click();
        new MutationObserver(() => (tap(), resolve()))
            .observe(document.querySelector(".dock"), { childList: true });
        tap();
        tap();
    })""")
    expect(page.locator("[aria-disabled]")).to_have_count(0)
    assert len(own_moves(ada, match_id)) == 1


def test_a_chosen_card_outlasts_others_bids_and_a_phone_that_wakes_catches_up(server, table_of):
    (ada,), (page,), _ = table_of("ada")
    bo, cy = server.person("bo"), server.person("cy")
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL)
    page.goto(f"/matches/{match_id}/")
    page.locator(".bidding label").last.click()
    ok(bo.move(match_id, {"turn": 0, "type": "bid", "card": "2"}))
    expect(page.locator(".seat", has_text=bo.name)).to_contain_text("sealed")
    expect(page.get_by_role("button", name="Seal the King")).to_be_visible()

    # As on a phone that sleeps, the waiting request is never answered.
    page.route("**/news/**", lambda route: None)
    # Watched from inside the page, so that a request from before this cannot pass for that one.
    page.evaluate("""new Promise((asked) => {
        const send = fetch;
        window.fetch = (url, options) => {
            if (url.startsWith("/news/")) asked();
            return send(url, options);
        };
        document.dispatchEvent(new Event("visibilitychange"));
    })""")
    ok(cy.move(match_id, {"turn": 0, "type": "bid", "card": "3"}))
    assert "sealed" not in page.locator(".seat", has_text=cy.name).inner_text()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".seat", has_text=cy.name)).to_contain_text("sealed")

    page.get_by_text("Orders", exact=True).click()
    # Several, since the next prize leaves the plan.
    for number in (-1, -2, -3):
        page.locator("#orders select").nth(number).select_option(label="7")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Seal the King").click()
    expect(page.locator("#story")).to_contain_text("took")
    expect(page.locator("#orders select[data-changed]").first).to_have_value('{"card": "7"}')
    assert not scrolls_sideways(page)


def test_the_plan_form_counts_warns_and_never_looks_saved_when_it_is_not(table_of):
    (ada,), (page,), _ = table_of("ada")
    match_id = against_bots(ada, "jazzy_gops", 2)
    page.goto(f"/matches/{match_id}/")
    page.get_by_text("Orders", exact=True).click()
    choices = page.locator("#orders select")
    warning, unsaved = page.get_by_text("named more than once"), page.get_by_text("Not saved yet")
    choices.nth(0).select_option(label="high Ace")
    expect(warning).to_be_hidden()
    choices.nth(1).select_option(label="low Ace")
    expect(warning).to_be_in_viewport()
    expect(page.locator("#orders h2")).to_have_text("Your plan: 2 bids")
    assert not serious_faults(page)

    page.context.set_offline(True)
    page.get_by_role("button", name="Save the plan").click()
    # A trial click waits until nothing covers it.
    page.locator("#messages .error").click(trial=True)
    expect(unsaved).to_be_in_viewport()
    page.context.set_offline(False)
    page.get_by_role("button", name="Save the plan").click()
    expect(unsaved).to_be_hidden()
    assert len(ada.match(match_id)["orders"]["plan"]) == 2


def test_a_dragged_slider_changes_the_address_no_faster_than_safari_allows(table_of):
    (ada,), (page,), _ = table_of("ada")
    match_id = against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL)
    play_to_the_end(match_id, [ada] * 3)
    eventually(lambda: ada.get(f"/matches/{match_id}/review/").status_code == 200, REVIEW_SECONDS)
    page.goto(f"/matches/{match_id}/review/")
    page.evaluate("""() => {
        const replace = history.replaceState.bind(history);
        window.calls = [];
        history.replaceState = (...given) => (calls.push(performance.now()), replace(...given));
    }""")
    for step in [*range(1, 13), *range(11, 2, -1)]:
        page.get_by_role("slider").fill(str(step))
        expect(page.locator("#counter")).to_contain_text(f"{step} of")
    expect(page).to_have_url(re.compile(r"at=9$"))
    # Safari allows 100 in 30 seconds.
    assert all(b - a >= 300 for a, b in pairwise(page.evaluate("calls")))
