"""The table fits one screen, and plays out what happened."""

import gzip
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browsers import DESKTOP, PHONE, serious_faults
from tests.conditions import eventually
from tests.pages import markup
from tests.people import against_bots, ok, own_moves, start_match
from tests.records import ONE_DEAL

# What a phone has left under its browser's bars, upright and on its side, and two computers.
SIZES = [(360, 553), (390, 664), (740, 360), (1366, 680), (1280, 800)]
MOTION = {"reduced_motion": "no-preference"}
# What is off the screen, outside its seat, under something else or too small, at rest and in each
# frame that would play out.
OUT_OF_SIGHT = """() => {
    const parts = ".seat h2 bdi, .felt .card, .felt .die, .total, .standing, .prospects li, " +
        ".unspent > :not(.unseen), .dock .card, #moves button, .caption p";
    const all = (selector) =>
        [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const isHidden = (part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const found = document.elementFromPoint(left + 4, (top + bottom) / 2);
        const room = part.closest(".seat, .felt")?.getBoundingClientRect() ?? {};
        const felt = part.closest(".felt")?.getBoundingClientRect() ?? {};
        const isOutside = right > room.right + 1 || bottom > Math.min(room.bottom, felt.bottom) + 1;
        return isOutside || !(part.contains(found) || found?.closest(".fanfare, .call"));
    };
    const isSmall = (part) => parseFloat(getComputedStyle(part).fontSize) < 12 &&
        [...part.childNodes].some((node) => node.data?.trim());
    const faults = () => {
        const { scrollWidth, scrollHeight } = document.documentElement;
        const bad = [...all(parts).filter(isHidden), ...all("main *").filter(isSmall)];
        const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
        return [...(scrolls ? ["scrolls"] : []), ...bad.map((part) => part.outerHTML)];
    };
    const found = faults();
    document.body.classList.add("is-playing-back");
    for (const frame of document.querySelectorAll("template[data-frame]")) {
        stage.replaceChildren(frame.content.cloneNode(true));
        found.push(...faults().map((fault) => `${fault} at ${stage.lastElementChild.innerText}`));
    }
    stage.replaceChildren();
    document.body.classList.remove("is-playing-back");
    return found;
}"""


def move(person, match_id):
    moves = person.match(match_id)["legal_moves"]
    return ok(person.move(match_id, moves[len(moves) // 2]))


@pytest.mark.parametrize(
    ("game", "bots", "moves"),
    [*(("gazump", bots, 4) for bots in (1, 2, 3, 6, 7)), ("jazzy_gops", 2, 15)],
)
def test_a_table_fits_one_screen_with_nothing_covered(table_of, game, bots, moves):
    (ada,), (page,), _ = table_of("Wilhelmina Wolstenholme")
    match_id = against_bots(ada, game, bots)
    for _ in range(moves):
        if ada.match(match_id)["status"] != "active":
            match_id = against_bots(ada, game, bots)
            continue
        page.goto(f"/matches/{match_id}/")
        expect(page.locator(".seat, .sheet tbody tr")).to_have_count(bots + 1)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert (width, height, page.evaluate(OUT_OF_SIGHT)) == (width, height, [])
            expect(page.locator("#story li").last).to_be_in_viewport(ratio=0.3)
        move(ada, match_id)
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        assert not serious_faults(page)


def test_a_tag_gives_way_to_a_name_and_a_pile_tells_more_at_a_tap(server, table_of):
    (ada,), (page,), _ = table_of("ada")
    dev, bo = server.person("dev"), server.person("bo")
    match_id, _ = start_match("jazzy_gops", [ada, dev, bo])
    ok(dev.put("/me/vacation/", {"days": 1}))
    page.goto(f"/matches/{match_id}/")
    seat = page.locator(".seat", has_text="on vacation")
    assert seat.locator("h2 bdi").evaluate("(name) => name.scrollWidth <= name.clientWidth")
    seat.locator("summary").click()
    expect(seat.get_by_text("the Jack is 0")).to_be_in_viewport()
    assert not serious_faults(page)
    page.keyboard.press("Escape")
    expect(seat.get_by_text("the Jack is 0")).to_be_hidden()


@pytest.mark.parametrize("options", [{}, MOTION], ids=["still", "moving"])
def test_sounds_are_off_until_they_are_turned_on(table_of, options):
    (ada,), (page,), _ = table_of("ada", **options)
    page.add_init_script("""
        window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at) };
    """)
    page.goto(f"/matches/{against_bots(ada, 'jazzy_gops', 2)}/")

    def bid():
        page.locator(".bidding label").last.click()
        page.get_by_role("button", name="Seal").click()
        expect(page.get_by_role("button", name="Seal")).to_have_count(0)

    bid()
    page.get_by_text("More", exact=True).click()
    assert page.evaluate("tones") == 0
    page.get_by_role("button", name="Sounds", pressed=False).click()
    page.reload()
    bid()
    eventually(lambda: page.evaluate("tones"))


def test_own_dice_are_seen_before_anyone_elses_and_every_frame_plays_in_order(table_of):
    (ada,), (page,), _ = table_of("ada", **MOTION)
    match_id = against_bots(ada, "gazump", 1)
    while ada.match(match_id)["state"]["stage"] != "roll":
        move(ada, match_id)
    page.goto(f"/matches/{match_id}/")
    page.keyboard.press("Escape")
    page.evaluate("""() => {
        window.shown = [];
        new MutationObserver(() => {
            const dice = [...stage.querySelectorAll(".near .latest .die")];
            const said = stage.querySelector(".caption p")?.textContent;
            const width = document.documentElement.scrollWidth;
            shown.push([said, dice.map((die) => Number(die.ariaLabel)), width]);
        }).observe(stage, { childList: true });
    }""")
    with page.expect_response(
        lambda reply: reply.status == 200 and match_id in reply.url and "news" not in reply.url
    ) as got:
        page.get_by_role("button", name="Roll the dice").click()
    frames = markup(got.value.text()).partition('id="frames"')[2]
    sent = re.findall(r'class="caption"><p>(.*?)</p>', frames)
    eventually(lambda: page.evaluate("shown.length"))
    expect(page.locator("#board .felt")).to_be_visible()
    shown = [each for each in page.evaluate("shown") if each[0]]
    assert [said for said, _, _ in shown] == sent
    assert {width for _, _, width in shown} == {PHONE["width"]}
    assert shown[0][1] == own_moves(ada, match_id)[-1]["dice"]


def test_a_tap_skips_the_playback_and_a_move_never_waits_for_it(table_of):
    (ada,), (page,), _ = table_of("ada", has_touch=True, **MOTION)
    match_id = against_bots(ada, "jazzy_gops", 2)
    # With its clock stopped, a playback ends only if it is skipped.
    page.clock.install()
    page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    stage = page.locator("#stage .felt")
    for skip in (
        stage.tap,
        page.get_by_role("button", name="Skip").tap,
        page.locator(".bidding label").last.tap,
    ):
        # An open table would hear of the move first, and so have seen it.
        page.goto("/rules/")
        move(ada, match_id)
        page.goto(f"/matches/{match_id}/")
        expect(stage).to_be_visible()
        expect(page.locator("#board .felt")).to_be_hidden()
        skip()
        expect(page.locator("#board .felt")).to_be_visible()
    page.get_by_role("button", name="Seal").tap()
    expect(stage.locator(".bid-card")).to_have_count(3)
    expect(stage.locator(".back")).to_have_count(0)
    assert len(own_moves(ada, match_id)) == 4


def test_the_ending_is_not_given_away_before_it_has_played_out(server, table_of):
    (ada,), (page,), _ = table_of("ada", **MOTION)
    bo = server.person("bo")
    match_id, _ = start_match("gazump", [ada, bo])
    page.clock.install()
    page.clock.pause_at(datetime.now(UTC) + timedelta(hours=1))
    ok(bo.act(match_id, "resign"))
    page.goto(f"/matches/{match_id}/")
    expect(page.locator("#stage .felt")).to_be_visible()
    expect(page.locator("#outcome")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(page.locator("#outcome h2")).to_have_text("You won!")
    expect(page.locator("#outcome")).to_contain_text("resigned")


@pytest.mark.parametrize(
    "options", [{}, {"java_script_enabled": False, **MOTION}], ids=["still", "no script"]
)
def test_without_motion_or_script_the_last_trick_is_a_picture_and_a_sentence(table_of, options):
    (ada,), (page,), _ = table_of("ada", **options)
    page.goto(f"/matches/{against_bots(ada, 'jazzy_gops', 2, options=ONE_DEAL)}/")
    page.locator(".bidding label").last.click()
    page.get_by_role("button", name="Seal the King").click()
    trick = page.locator("#story li").last
    expect(trick).to_contain_text("You bid a King")
    expect(trick.locator(".picture .card")).to_have_count(3)
    expect(trick).to_be_in_viewport()
    expect(page.locator("#board .bid.last")).to_have_count(3)
    expect(page.locator("#stage")).to_be_empty()


def test_the_tables_scripts_and_styles_are_under_60_kb_compressed(table_of):
    (ada,), (page,), _ = table_of("ada")
    replies = []
    page.route("**/static/**", lambda route: route.continue_())  # It turns the cache off.
    page.on("response", lambda reply: replies.append(reply))
    page.goto(f"/matches/{against_bots(ada, 'gazump', 1)}/")
    sizes = {
        reply.url.rpartition("/")[2]: len(gzip.compress(reply.body()))
        for reply in replies
        if reply.request.resource_type in ("script", "stylesheet")
    }
    assert {"playback.js", "board.css"} <= set(sizes)
    assert sum(sizes.values()) < 60_000
