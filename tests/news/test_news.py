"""What the home page says has happened, its offer of notices, and the weekly digest."""

import re

import pytest

from analytics.analyses.catch_up import catch_up_fully
from analytics.news.digests import write_due_digests
from analytics.news.selectors import headlines
from tests.pages import markup, read
from tests.people import against_bots, ok, play_to_the_end, start_match

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "club")]

NEWS, OFFER = "/me/news/", "Cardclub can tell you when it is your turn"


@pytest.fixture
def beats(time):
    def beat(winner, loser):
        match_id, _ = start_match("gazump", [winner, loser], club="oak")
        time.passes(minutes=1)
        ok(loser.act(match_id, "resign"))
        catch_up_fully()
        time.passes(minutes=1)

    return beat


def line_of(person):
    board = person.read("/clubs/oak/leaderboard/?game=gazump")["results"]
    return next(each for each in board if each["player"] == person.name)


def texts(person):
    return [each["text"] for each in person.read(NEWS)["results"]]


def test_after_a_week_home_says_what_happened_until_the_next_visit(ada, bo, cy, time, beats):
    beats(bo, ada)
    beats(bo, cy)
    before = line_of(ada)
    read(ada, "/")
    time.passes(days=3)
    beats(ada, bo)
    beats(ada, bo)
    ok(cy.post("/clubs/oak/messages/", {"text": "Well played, @ada"}))
    time.passes(days=4)
    gain = round(line_of(ada)["rating"]) - round(before["rating"])
    rose = f"You gained {gain} points at Gazump in Oak Street, and rose from 3rd to 1st."
    said = "cy mentioned you in Oak Street: Well played, @ada"
    assert texts(ada) == [rose, said, *["You won at Gazump against bo."] * 2]
    news = ada.read(NEWS)
    assert sum(each["gain"] or 0 for each in news["results"]) == gain
    assert [(r["rank_before"], r["rank"], r["players"]) for r in news["ranks"]] == [(3, 1, 3)]
    for _ in range(3):
        in_order = f"Your turn.*Since you were here {rose}.*Today’s deal.*1st of 3 at Gazump"
        assert re.search(in_order, read(ada, "/"))
        time.passes(minutes=40)
    assert f"/players/{ada.player.public_id}/?game=gazump" in ada.browser.get("/").text
    time.passes(hours=2)
    assert "Since you were here" not in read(ada, "/")


def test_a_rank_that_others_changed_is_news_and_can_be_cleared(ada, bo, cy, time, beats):
    beats(ada, bo)
    ada.browser.post("/feed/clear/")
    time.passes(minutes=1)
    assert texts(ada) == []
    beats(cy, bo)
    beats(cy, bo)
    assert texts(ada) == ["You fell from 1st to 2nd at Gazump in Oak Street."]
    assert ada.request("DELETE", NEWS).status_code == 204
    assert texts(ada) == []
    assert len(ada.read(f"{NEWS}?since=2025-01-01T00:00Z")["results"]) == 2


def test_a_match_lost_by_timeout_is_one_line_that_no_result_crowds_out(ada, bo, time, beats):
    match_id, _ = start_match("gazump", [ada, bo], club="oak", turn_seconds=3600)
    while (match := bo.match(match_id))["status"] == "active":
        if moves := match["legal_moves"]:
            ok(bo.move(match_id, moves[0]))
        else:
            time.passes(hours=1)
    for _ in range(9):
        beats(ada, bo)
    news = ada.read(NEWS)
    lost = "You lost by timeout at Gazump against bo: you missed three deadlines."
    assert [each["text"] for each in news["results"] if match_id in each["url"]] == [lost]
    assert (len(news["results"]), news["more"]) == (9, True)


def test_nothing_is_told_from_a_club_that_one_has_left_or_of_ones_own_bot_game(ada, bo, beats):
    beats(bo, ada)
    bo.request("DELETE", "/clubs/oak/members/bo/")
    play_to_the_end(against_bots(bo, "gazump", 1), [bo] * 2)
    news = bo.read(NEWS)
    assert news["results"] == news["ranks"] == news["daily"] == []


def test_notices_are_offered_once_for_a_slow_match_and_once_for_a_missed_deadline(ada, bo, time):
    against_bots(ada, "gazump", 1, turn_seconds=30 * 86400)
    assert OFFER not in read(ada, "/")
    start_match("gazump", [ada, bo], club="oak", turn_seconds=86400)
    assert ada.read(NEWS)["offer"] == "slow_match"
    assert [OFFER in read(ada, "/") for _ in range(2)] == [True, True]
    time.passes(hours=2)
    assert OFFER not in read(ada, "/")
    while "deadline" not in str(texts(ada)):
        time.passes(days=1)
    assert f"You missed a deadline, so the server moved at random. {OFFER}" in read(ada, "/")
    ada.browser.post("/account/decline-notices/")
    for _ in range(3):
        assert (OFFER in read(ada, "/"), ada.read(NEWS)["offer"]) == (False, None)
        time.passes(days=1)


def test_notices_are_not_offered_to_whoever_has_them_or_has_declined(ada, bo, receiver):
    start_match("gazump", [ada, bo], club="oak")
    assert OFFER in read(ada, "/")
    ok(ada.post("/me/channels/", {"url": receiver.url}))
    assert bo.request("DELETE", f"{NEWS}offer/").status_code == 204
    assert OFFER not in read(ada, "/") + read(bo, "/")


def test_another_members_page_leads_to_a_challenge(ada, bo):
    page = ada.browser.get("/clubs/oak/players/bo/?game=jazzy_gops").text
    form = ada.browser.get(
        re.search(r'href="(/play/[^"]*rival[^"]*)', page)[1].replace("&amp;", "&")
    )
    assert '<option value="bo" selected>' in form.text
    assert re.search(r'value="jazzy_gops.0"[^>]* checked', markup(form.text))
    assert "Challenge" not in read(bo, "/clubs/oak/players/bo/")


def test_a_digest_goes_once_a_week_to_whoever_asks_if_there_is_news(ada, bo, receiver, time, beats):
    def sent_after(**length):
        time.passes(**length)
        write_due_digests()
        write_due_digests()
        time.passes(seconds=5)
        return [each for each in receiver.payloads if each["type"] == "digest"]

    assert "digest" not in ok(bo.post("/me/channels/", {"url": receiver.url}))["kinds"]
    ok(ada.post("/me/channels/", {"url": receiver.url, "kinds": ["digest"]}))
    assert sent_after(seconds=1) == []
    beats(ada, bo)
    # It is Saturday.
    assert sent_after(days=2, hours=7) == []
    (digest,) = sent_after(hours=1)
    rating = round(line_of(ada)["rating"])
    assert digest["text"].splitlines() == [
        "Your week at Cardclub.",
        f"- You are now rated {rating} at Gazump in Oak Street, and are 1st.",
        f"- You won at Gazump against bo. Rating +{rating - 1500}.",
    ]
    assert sent_after(days=7) == [digest]


def test_no_number_of_results_crowds_out_a_mention(ada, bo, beats, monkeypatch):
    monkeypatch.setattr(headlines, "MOST_READ", 2)
    ok(bo.post("/clubs/oak/messages/", {"text": "@ada"}))
    for _ in range(2):
        beats(ada, bo)
    assert [each["type"] for each in ada.read(NEWS)["results"]] == ["rank", "mention", "match_over"]
