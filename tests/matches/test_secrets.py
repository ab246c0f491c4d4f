"""Two matches that differ only in something hidden must look the same over HTTP."""

import html
import re

import pytest

from games.gazump.rules import Gazump
from games.jazzy_gops.cards import PRIZES
from games.jazzy_gops.rules import JazzyGops
from games.matches.services import writer
from games.models import MatchEvent
from games.web.long_polling import LongPoll
from tests.people import against_bots, ok, play_to_the_end, start_match
from tests.records import ONE_DEAL

pytestmark = pytest.mark.django_db

# Times, and forms' tokens and keys.
VARYING = re.compile(
    r"\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)|value=\"\w{64}\""
    r"|>[^<]*</time>|key\" value=\"\w+"
)
WATCH = re.compile('(?<=watch=")[^"]+')


def without_ids(token):
    """What a page watches, with the version of any match."""
    versions = LongPoll.from_token(html.unescape(token[0])).versions.items()
    return " ".join(v.partition(":")[2] if kind == "match" else kind for (kind, _), v in versions)


def all_that_reaches(reader, match_id, attempts):
    replies = [
        reader.get(f"/matches/{match_id}/?text=true"),
        reader.get(f"/matches/{match_id}/events/?text=true"),
        reader.get(f"/matches/{match_id}/record/"),
        reader.get("/matches/?club=oak&limit=1"),
        reader.browser.get(f"/matches/{match_id}/?at=0"),
        reader.browser.get(f"/matches/{match_id}/", headers={"Cardclub-Shown": "-1"}),
        reader.browser.get(f"/matches/{match_id}/story/"),
        reader.browser.get(f"/matches/{match_id}/review/?at=0"),
        reader.browser.get("/"),
        *(reader.move(match_id, attempt) for attempt in attempts),
    ]
    texts = (reply.text.replace(match_id, "").partition('"next"')[0] for reply in replies)
    return [WATCH.sub(without_ids, VARYING.sub("", text)) for text in texts]


def test_a_gazump_hand_is_hidden(dealt, ada, bo, cy, anonymous):
    attempts = [{"turn": 0, "type": "play", "cards": [card]} for card in range(1, 13)]
    seen = []
    for hidden in ([1, 1, 2, 3, 4, 5], [7, 8, 9, 10, 11, 12]):
        match_id, (first, second) = dealt(Gazump, [ada, bo], hands=[[2, 3, 4, 5, 6, 7], hidden])
        seen.append(
            [all_that_reaches(reader, match_id, attempts) for reader in (first, cy, anonymous)]
        )
        assert second.match(match_id)["state"]["hand"] == hidden
        assert second.events(match_id)[0]["hands"] == [None, hidden]
    assert seen[0] == seen[1]


WITH_A_1, WITHOUT = [1, 2, 2, 7, 12, 12], [3, 3, 7, 9, 11, 11]


@pytest.mark.parametrize(("order", "is_awaited"), [("ask", True), ("never", False)])
def test_nothing_tells_whether_a_seat_that_is_hit_holds_a_1(
    dealt, roll, ada, bo, cy, anonymous, order, is_awaited
):
    seen = []
    for hidden in (WITH_A_1, WITHOUT):
        match_id, (first, second) = dealt(Gazump, [ada, bo], hands=[[8, 8, 9, 9, 10, 10], hidden])
        ok(second.put(f"/matches/{match_id}/orders/", {"gazump": order}))
        roll(first, match_id, 3, 4)
        assert (roll(second, match_id, 2, 5)["state"]["stage"] == "hit") == is_awaited
        seen.append([all_that_reaches(reader, match_id, []) for reader in (first, cy, anonymous)])
        if is_awaited:
            page = second.browser.get(f"/matches/{match_id}/").text
            assert ("Keep the 1" in page, "nobody can tell" in page) == (
                1 in hidden,
                1 not in hidden,
            )
            ok(second.move(match_id, second.match(match_id)["legal_moves"][0]))
            seen[-1] += [all_that_reaches(reader, match_id, []) for reader in (first, anonymous)]
        assert "picked theirs back up" in first.browser.get(f"/matches/{match_id}/story/").text
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("hidden", "made"), [(WITH_A_1, "gazump"), (WITHOUT, "pick_up")])
def test_over_days_a_hit_is_answered_at_once(dealt, roll, ada, bo, hidden, made):
    hands = [[8, 8, 9, 9, 10, 10], hidden]
    match_id, (first, second) = dealt(Gazump, [ada, bo], turn_seconds=3600, hands=hands)
    roll(first, match_id, 3, 4)
    assert roll(second, match_id, 2, 5)["waiting_on"] == [0]
    assert first.events(match_id)[-1]["type"] == made


def test_a_bot_thinks_at_every_hit_and_its_lone_opponent_is_asked_only_with_a_1(ada, monkeypatch):
    choices = []

    def think(view, moves, rng):
        choices.append((view["stage"], len(moves)))
        return moves[0]

    monkeypatch.setattr(writer, "strategy_of", lambda *_: think)
    for _ in range(3):
        play_to_the_end(against_bots(ada, "gazump", 1, turn_seconds=60), [ada, ada])
    pick_ups = MatchEvent.objects.filter(data__type="pick_up")
    assert sum(stage == "hit" for stage, _ in choices) == pick_ups.filter(source="bot").count()
    assert ("hit", 1) in choices
    assert pick_ups.filter(source="forced").exists()


def test_the_prize_stack_and_a_sealed_bid_are_hidden(dealt, ada, bo, cy, outsider, anonymous):
    attempts = [{"turn": 0, "type": "bid", "card": "A"}, {"turn": 1, "type": "bid", "card": "K"}]
    seen = []
    for rest, sealed in ((PRIZES[1:], {"card": "K"}), (PRIZES[:0:-1], {"card": "A", "ace": "low"})):
        match_id, seated = dealt(JazzyGops, [ada, bo, cy], prizes=["A", *rest])
        own = ok(seated[0].move(match_id, {"turn": 0, "type": "bid", **sealed}))["state"]
        readers = (seated[1], outsider, anonymous)
        seen.append([all_that_reaches(reader, match_id, attempts) for reader in readers])
        assert own["bid"] == sealed
        assert sealed["card"] not in own["hand"]
    assert seen[0] == seen[1]


def test_the_third_bid_uncovers_the_trick_and_the_next_prize(dealt, ada, bo, cy, anonymous):
    match_id, seated = dealt(
        JazzyGops, [ada, bo, cy], prizes=["9", "JOKER", *PRIZES[:8], *PRIZES[9:13]]
    )
    for person, card in zip(seated, "KK2", strict=True):
        ok(person.move(match_id, {"turn": 0, "type": "bid", "card": card}))
    *earlier, last = anonymous.events(match_id)
    assert [event.get("card") for event in earlier] == [None] * 3
    assert last["next_prize"] == ["JOKER", "A"]
    assert last["trick"] == {
        "prize": ["9"],
        "bids": [{"card": "K"}, {"card": "K"}, {"card": "2"}],
        "taker": 2,
        "discarded": False,
    }


@pytest.mark.parametrize(("game", "options"), [("gazump", {}), ("jazzy_gops", ONE_DEAL)])
def test_an_event_once_shown_never_changes_and_others_cannot_tell_a_forced_move(
    ada, bo, cy, game, options
):
    match_id, seated = start_match(game, [ada, bo, cy], options=options)
    lists = []

    def look(match):
        if match["status"] == "active":
            lists.append(seated[0].events(match_id))

    play_to_the_end(match_id, seated, after_each_move=look)
    assert all(earlier == lists[-1][: len(earlier)] for earlier in lists)
    assert {event["source"] for event in lists[-1] if event.get("seat") in (1, 2)} == {"player"}
    assert "forced" in {event["source"] for event in seated[0].events(match_id)}


@pytest.mark.parametrize("absence", ["bot", "resigned"])
def test_the_source_of_a_move_by_the_server_does_not_tell_whether_it_had_a_choice(
    ada, bo, cy, absence
):
    if absence == "bot":
        asked = {"game": "gazump", "players": ["ada", "bo", "bot:random"]}
        match_id = ok(ada.post("/matches/", asked))["id"]
        ok(bo.act(match_id, "join"))
    else:
        match_id, _ = start_match("gazump", [ada, bo, cy])
        ok(cy.act(match_id, "resign"))
    match = ada.match(match_id)
    seated = [{"ada": ada, "bo": bo}.get(name) for name in match["players"]]
    while match["status"] == "active":
        shown, mover = ada.events(match_id), seated[match["waiting_on"][0]]
        match = ok(mover.move(match_id, mover.match(match_id)["legal_moves"][0]))
    theirs = [e for e in shown if e.get("seat") == seated.index(None) and e["type"] != "resign"]
    assert {event["type"] for event in theirs} > {"roll"}
    assert {event["source"] for event in theirs} == {"bot" if absence == "bot" else "timeout"}


def test_a_seat_in_a_club_that_one_is_not_in_shows_in_no_inbox(club, ada, bo, cy):
    start_match("jazzy_gops", [ada, bo, cy], club="oak")
    club.memberships.filter(player=bo.player).delete()
    assert bo.read("/matches/?waiting_on=me")["results"] == []
