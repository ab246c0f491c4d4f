import pytest

from games.models import Match, MatchEvent
from games.rules.record import Record, verdict
from tests.people import ok, play_to_the_end, problem, start_match
from tests.records import ONE_DEAL

pytestmark = pytest.mark.django_db

ROLL = {"turn": 0, "type": "roll"}


def bid(card, turn=0, **call):
    return {"turn": turn, "type": "bid", "card": card, **call}


@pytest.fixture
def jazzy(ada, bo, cy):
    return start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL)


@pytest.mark.parametrize(("game", "options"), [("gazump", {}), ("jazzy_gops", {"target": 45})])
def test_a_whole_match_is_stored_as_a_record_that_replays_to_its_result(ada, bo, cy, game, options):
    match_id, seated = start_match(game, [ada, bo, cy], options=options, turn_seconds=60)
    assert problem(ada.get(f"/matches/{match_id}/record/")) == (409, "match_not_over")
    end = play_to_the_end(match_id, seated)
    record = ada.read(f"/matches/{match_id}/record/")
    line = verdict(record)
    assert (end["status"], end["waiting_on"], end["legal_moves"]) == ("finished", [], [])
    assert end["result"] == {"scores": line["scores"], "ranks": line["ranks"]}
    assert record["players"] == end["players"]
    assert {event["source"] for event in record["events"]} == {"chance", "player", "forced"}
    assert len(record["events"]) == end["last_event"] + 1
    stored = Match.objects.get()
    assert stored.position == Record.parse(record).final_position()
    assert stored.turns == [sum(e.get("seat") == s for e in record["events"]) for s in range(3)]


def test_a_player_is_asked_only_to_roll_or_to_choose(ada, bo):
    match_id, seated = start_match("gazump", [ada, bo])
    asked = []

    def note_moves(match):
        asked.extend(seated[seat].match(match_id)["legal_moves"] for seat in match["waiting_on"])

    play_to_the_end(match_id, seated, after_each_move=note_moves)
    assert {moves[0]["type"] for moves in asked if len(moves) == 1} == {"roll"}


def test_sending_a_move_again_changes_nothing_even_after_the_end(ada, bo):
    match_id, seated = start_match("gazump", [ada, bo])
    first, again = seated[0].move(match_id, ROLL), seated[0].move(match_id, ROLL)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    play_to_the_end(match_id, seated)
    stored = MatchEvent.objects.count()
    for event in MatchEvent.objects.exclude(turn=None):
        move = {k: v for k, v in event.data.items() if k not in ("seat", "dice")}
        move.get("cards", []).reverse()
        assert seated[event.seat].move(match_id, {"turn": event.turn, **move}).status_code == 200
    late = {"turn": Match.objects.get().turns[0], "type": "roll"}
    assert problem(seated[0].move(match_id, late)) == (409, "match_over")
    assert MatchEvent.objects.count() == stored


@pytest.mark.parametrize(
    ("seat", "move", "expected"),
    [
        (0, bid("3"), (409, "turn_used")),
        (0, bid("3", turn=1), (409, "not_your_turn")),
        (1, bid("3", turn=1), (409, "turn_in_future")),
        (1, bid("3", turn=10**15), (409, "turn_in_future")),
        (1, bid("A"), (422, "illegal_move")),
        (1, bid("3", ace="low"), (422, "illegal_move")),
        (1, bid(3), (400, "malformed")),
        (1, bid("3", turn=-1), (400, "malformed")),
        (1, bid("3", turn=False), (400, "malformed")),
        (1, bid("3", seat=2), (400, "malformed")),
        (1, {"type": "bid", "card": "3"}, (400, "malformed")),
        (1, {"turn": 0, "type": "deal"}, (400, "malformed")),
        (1, {"turn": 0, "type": "away"}, (400, "malformed")),
        (1, [bid("3")], (400, "malformed")),
    ],
)
def test_a_refused_move_changes_nothing(jazzy, seat, move, expected):
    match_id, seated = jazzy
    ok(seated[0].move(match_id, bid("2")))
    before = seated[seat].match(match_id)
    assert problem(seated[seat].move(match_id, move)) == expected
    assert seated[seat].match(match_id) == before


def test_a_player_cannot_choose_the_dice(ada, bo):
    match_id, seated = start_match("gazump", [ada, bo])
    assert problem(seated[0].move(match_id, {**ROLL, "dice": [6, 6]})) == (400, "malformed")


def test_only_a_seated_player_moves_and_only_once_the_match_has_started(ada, outsider, anonymous):
    match_id = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", None]}))["id"]
    assert problem(ada.move(match_id, ROLL)) == (409, "match_not_started")
    assert problem(outsider.move(match_id, ROLL)) == (403, "not_seated")
    assert problem(anonymous.move(match_id, ROLL)) == (401, "not_authenticated")
    assert problem(ada.move("nothing", ROLL)) == (404, "not_found")


def test_events_come_in_pages_after_a_given_one(jazzy):
    match_id, seated = jazzy
    end = play_to_the_end(match_id, seated)
    page, numbers = seated[0].read(f"/matches/{match_id}/events/?after=4&limit=7"), []
    assert len(page["results"]) == 7
    while page:
        numbers += [event["n"] for event in page["results"]]
        page = page["next"] and seated[0].read(page["next"])
    assert numbers == list(range(5, end["last_event"] + 1))
