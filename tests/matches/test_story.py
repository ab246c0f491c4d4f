"""What the table says happened, and why. The deals and dice are rigged."""

import re
from random import Random

import pytest

from games.gazump.presenter import prospects
from games.gazump.rules import Gazump
from games.gazump.turns import FACES
from games.jazzy_gops.cards import PRIZES
from games.jazzy_gops.rules import JazzyGops
from games.lib.memos import Memo
from games.matches.selectors import story
from games.models import EventSource, Match
from games.rules.position import Position
from games.rules.protocol import at_random
from games.rules.simulation import play_out
from tests.pages import markup, read, words
from tests.people import ok, play_to_the_end, start_match
from tests.records import ONE_DEAL, simulated, store

pytestmark = pytest.mark.django_db

HANDS = [[1, 2, 3, 5, 9, 9], [1, 4, 8, 10, 10, 11]]


def frames(person, match_id, **headers):
    """The sentences that play out on the next look, less the rules for a newcomer."""
    page = markup(person.browser.get(f"/matches/{match_id}/", headers=headers).text)
    return re.findall(r'class="caption"><p>(.*?)</p>', page.partition('id="frames"')[2])


def choose(person, match_id, kind):
    moves = person.match(match_id)["legal_moves"]
    ok(person.move(match_id, next(move for move in moves if move["type"] == kind)))


def bid(match_id, seated, cards):
    for person, card in zip(seated, cards.split(), strict=True):
        moves = person.match(match_id)["legal_moves"]
        ok(person.move(match_id, next(move for move in moves if move["card"] == card)))


def test_gazump_gives_the_reason_for_every_card_that_moves(dealt, roll, ada, bo):
    match_id, (you, other) = dealt(Gazump, [ada, bo], hands=HANDS)
    name = other.name
    frames(you, match_id)
    roll(you, match_id, 4, 4)
    roll(other, match_id, 4, 5)
    assert frames(you, match_id) == [
        "You rolled 4 and 4.",
        f"You could not play 8, so it came to {name}, who played an 8.",
        f"{name} rolled 4 and 5.",
        f"{name} could not play 9, so it came to you, and you played a 9.",
    ]
    roll(you, match_id, 1, 3)
    choose(you, match_id, "pass")
    roll(other, match_id, 6, 6)
    roll(you, match_id, 2, 6)
    choose(other, match_id, "gazump")
    roll(other, match_id, 2, 2)
    choose(other, match_id, "pick_up")
    roll(you, match_id, 2, 5)
    roll(other, match_id, 5, 6)
    assert [said for said in frames(you, match_id) if "rolled" not in said] == [
        "You passed, to keep a 1.",
        f"You did not play, so it came to {name}, who played a 4.",
        "Nobody had a 12, so no card moved.",
        f"GAZUMP! Nobody held an 8, but {name} saved theirs with a 1.",
        f"Nobody held a 4, so {name} picked theirs back up.",
        "You played the pair, 2 and 5.",
        f"{name} played the total, an 11.",
    ]
    assert frames(you, match_id) == []


@pytest.mark.parametrize("seed", range(8))
def test_the_totals_that_help_and_hurt_agree_with_the_rules(seed):
    game, seats = Gazump(), 2 + seed % 4
    for _, _, position in play_out(
        Position.opening(game, seats, {}), [at_random] * seats, Random(seed)
    ):
        if position.state.stage != "roll":
            continue
        roller = position.state.roller
        told = prospects(game.view(position.state, roller))
        effects, good = dict(told["totals"]), 0
        for dice in ([first, second] for first in FACES for second in FACES):
            after = game.apply(position.state, {"type": "roll", "seat": roller, "dice": dice})
            good += after.stage == "roller_plays"
            if effects[sum(dice)] == "plays":
                assert after.stage == "roller_plays"
            if (after.stage, after.actor) == ("hit", roller):
                assert effects[sum(dice)] == "hurts"
            if effects[sum(dice)] == "hurts":
                assert after.stage != "hit" or after.actor == roller
        assert told["good"] == good


def test_jazzy_gops_turns_the_bids_over_together_and_says_who_took_the_prize_and_why(
    dealt, ada, bo, cy
):
    match_id, seated = dealt(
        JazzyGops, [ada, bo, cy], prizes=["9", "4", *PRIZES[:3], *PRIZES[4:8], *PRIZES[9:]]
    )
    you, second, third = seated
    frames(you, match_id)
    bid(match_id, [second], "5")
    assert frames(you, match_id) == []
    bid(match_id, [you, third], "5 5")
    bid(match_id, seated, "K K 2")
    bid(match_id, seated, "Q 3 4")
    assert frames(you, match_id) == [
        f"You bid a 5, {second.name} a 5 and {third.name} a 5.",
        "All three tied, so all bid again for the 9.",
        f"You bid a King, {second.name} a King and {third.name} a 2.",
        f"{third.name} took the 9 as the odd one out.",
        "Up next: the 4.",
        f"You bid a Queen, {second.name} a 3 and {third.name} a 4.",
        "You took the 4 with the highest bid.",
        "Up next: the Ace.",
    ]
    page = read(you, f"/matches/{match_id}/")
    for seat in (
        f"Q♣ last 4 points, middle 4♦ Holds A 2 3 4 5 6 7 8 9 10 J {you.name}: 4 points.",
        "would score 0. 4♦ worth 4 In this pile the Jack is 4, the King is 4, the Joker is not yet",
        "3♥ last 0 points, fewest Holds",
        "4♠ last 9 points, most 9♦ Holds",
        "would score 9. 9♦ worth 9 In this pile the Jack is 9, the King is 9",
    ):
        assert seat.replace(" ", "") in page.replace(" ", "")


@pytest.mark.parametrize("way_on", ["dismiss", "bid"])
def test_a_score_sheet_stays_until_its_reader_dismisses_it_or_bids(dealt, ada, bo, cy, way_on):
    match_id, seated = dealt(JazzyGops, [ada, bo, cy], prizes=list(PRIZES))
    while ada.match(match_id)["state"]["deal"] == 0:
        for index, person in enumerate(seated):
            if (match := person.match(match_id))["state"]["deal"] == 0 and match["legal_moves"]:
                ok(person.move(match_id, match["legal_moves"][-index]))
    browser, path = ada.browser, f"/matches/{match_id}/"
    bid(match_id, [bo], "7")
    scoring = next(event for event in ada.events(match_id) if "scoring" in event)
    for _ in range(2):
        page = words(browser.get(path).text)
        for points, added, score in zip(
            *map(scoring["scoring"].get, ("points", "added", "scores")), strict=True
        ):
            assert re.search(rf" {points} \w+ \+{added} {score} of 100 ", page)
    if way_on == "bid":
        bid(match_id, [ada], "7")
    else:
        browser.post(f"{path}dismiss/", {"n": scoring["n"]})
    assert "How deal 1 scored" not in browser.get(path).text
    assert "How deal 1 scored" in read(cy, path)


def test_a_long_absence_is_summed_up_and_only_its_end_plays_out(dealt, roll, ada, bo):
    match_id, seated = dealt(Gazump, [ada, bo], hands=HANDS)
    you, path = seated[0], f"/matches/{match_id}/"
    frames(you, match_id)
    roll(you, match_id, 4, 5)
    for turn in range(1, 20):
        roll(seated[turn % 2], match_id, 6, 6)
    summary = "20 turns went by. You had 6 cards, and now hold 5. You had the fewest cards"
    assert summary in read(you, path)
    assert summary in read(you, path, since=0)
    assert summary not in read(you, path)
    assert len(frames(you, match_id, **{"Cardclub-Shown": "0"})) == 6
    assert read(you, f"{path}story/").count("rolled") == 20


def test_a_reply_that_was_never_shown_loses_no_frame(dealt, roll, ada, bo):
    match_id, (you, _) = dealt(Gazump, [ada, bo], hands=HANDS)
    frames(you, match_id)
    roll(you, match_id, 6, 6)
    lost = frames(you, match_id)
    assert frames(you, match_id, **{"Cardclub-Shown": "0"}) == lost != []
    refused = you.browser.get(f"/matches/{match_id}/", headers={"Cardclub-Shown": "x"})
    assert refused.status_code == 400


def test_each_rule_is_explained_once_and_only_in_a_first_match_of_its_game(
    dealt, roll, ada, bo, cy
):
    match_id, seated = dealt(Gazump, [ada, bo], hands=HANDS)
    rule, path = "the dice just pass on", f"/matches/{match_id}/"
    assert rule not in read(ada, path)
    for person in seated:
        roll(person, match_id, 6, 6)
    play_to_the_end(*start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL))
    assert read(ada, path).count(rule) == 1
    play_to_the_end(*start_match("gazump", [ada, bo]))
    assert rule not in read(ada, path)


def test_a_missed_deadline_is_told_but_not_every_move_for_a_seat_that_has_left(time, ada, bo, cy):
    match_id, (late, second, third) = start_match("gazump", [ada, bo, cy], turn_seconds=100)
    ok(second.act(match_id, "resign"))
    time.passes(seconds=100)
    story = read(third, f"/matches/{match_id}/story/")
    assert f"The server moved at random for {late.name}. {late.name} rolled" in story
    assert f"{second.name} resigned." in story
    assert f"The server moved at random for {second.name}" not in story


@pytest.mark.parametrize("source", EventSource.values)
@pytest.mark.parametrize("game", ["gazump", "jazzy_gops"])
def test_an_imported_match_is_told_whatever_source_its_events_claim(club, ada, game, source):
    record = simulated(game, ["ada", "bo", "cy"])
    store(club, [{**record, "events": [{**each, "source": source} for each in record["events"]]}])
    path = Match.objects.get().get_absolute_url()
    assert {ada.browser.get(path + page).status_code for page in ("", "story/", "review/")} == {200}


def test_a_summary_of_jazzy_gops_counts_prizes_and_not_ties(dealt, ada, bo, cy):
    match_id, seated = dealt(JazzyGops, [ada, bo, cy], prizes=list(PRIZES))
    for cards in ["2 2 2", "3 3 3", "4 4 4", "5 5 5", "6 6 6", "K Q J", "2 2 2", "3 3 3", "4 4 4"]:
        bid(match_id, seated, cards)
    for cards in ["5 5 5", "6 6 6", "Q J K", "2 2 2", "3 3 3", "4 4 4", "5 5 5", "6 6 6"]:
        bid(match_id, seated, cards)
    you, second, third = seated
    told = f"2 prizes went by: you took 1, {second.name} took 0 and {third.name} took 1."
    assert told in read(you, f"/matches/{match_id}/")


@pytest.mark.parametrize(
    ("game", "hint"), [("gazump", "Of 36 rolls"), ("jazzy_gops", "would score")]
)
def test_a_table_that_is_over_looks_ahead_to_nothing(ada, bo, cy, game, hint):
    match_id, _ = start_match(game, [ada, bo, cy])
    assert hint in read(ada, f"/matches/{match_id}/")
    for person in (bo, cy):
        ok(person.act(match_id, "resign"))
    assert hint not in read(ada, f"/matches/{match_id}/")


@pytest.mark.parametrize("game", ["jazzy_gops", "gazump"])
def test_a_table_from_a_bookmark_is_the_table_from_the_start(ada, bo, cy, time, monkeypatch, game):
    def page():
        shown = {"Cardclub-Shown": str(match["last_event"] - 7)}
        found = ada.browser.get(f"/matches/{match_id}/", headers=shown)
        return re.sub('name="(csrfmiddlewaretoken|key)"\\s+value="\\S+"', "", found.text)

    match_id, seated = start_match(
        game, [ada, bo, cy], options={"target": 1000} if game != "gazump" else {}
    )
    monkeypatch.setattr(story, "KEPT_MOMENTS", 10 if game == "gazump" else story.KEPT_MOMENTS)
    match, rng, resumed = ada.match(match_id), Random(1), 0
    for n in range(150):
        if match["status"] != "active":
            break
        mover = seated[match["waiting_on"][0]]
        match = ok(mover.move(match_id, rng.choice(mover.match(match_id)["legal_moves"])))
        if n % 9 == 8:
            resumed += any(key[0] == match_id for key in story._bookmarks._kept)
            kept = page()
            with monkeypatch.context() as afresh:
                afresh.setattr(story, "_bookmarks", Memo(1))
                assert page() == kept
    assert resumed
