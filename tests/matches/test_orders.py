import pytest

from games.gazump.rules import Gazump
from games.jazzy_gops.cards import PRIZES, SUIT
from games.jazzy_gops.rules import JazzyGops
from games.models import MatchEvent
from tests.pages import read
from tests.people import against_bots, ok, play_to_the_end, problem, start_match

pytestmark = pytest.mark.django_db

OFF = {"auto_roll": False, "gazump": "ask"}


def order(person, match_id, **orders):
    return person.put(f"/matches/{match_id}/orders/", orders)


def bid(person, match_id, card):
    turn = person.match(match_id)["legal_moves"][0]["turn"]
    return ok(person.move(match_id, {"turn": turn, "type": "bid", "card": card}))


def test_orders_start_off_take_effect_at_once_and_are_private(ada, bo, anonymous):
    match_id, (first, second) = start_match("gazump", [ada, bo], turn_seconds=60)
    assert first.match(match_id)["orders"] == first.read("/me/")["orders"] == OFF
    match = ok(order(first, match_id, auto_roll=True))
    assert match["orders"] == {**OFF, "auto_roll": True}
    assert ok(order(first, match_id, auto_roll=True)) == match
    rolls = [person.events(match_id)[1] for person in (first, second, anonymous)]
    assert [(roll["type"], roll["source"]) for roll in rolls] == [
        ("roll", "order"),
        ("roll", "player"),
        ("roll", "player"),
    ]
    assert (second.match(match_id)["orders"], anonymous.match(match_id)["orders"]) == (OFF, None)
    assert ok(order(first, match_id, gazump="never"))["orders"]["auto_roll"] is True


def test_with_auto_roll_from_the_profile_a_player_is_asked_only_for_real_choices(ada, bo):
    for person in (ada, bo):
        ok(person.request("PATCH", "/me/", {"orders": {"auto_roll": True}}))
    for seed in range(5):
        play_to_the_end(*start_match("gazump", [ada, bo]), seed)
    asked = MatchEvent.objects.filter(source="player")
    assert asked.exists()
    assert not asked.filter(data__type="roll").exists()


@pytest.mark.parametrize(
    ("wish", "made"), [("always", "gazump"), ("never", "pick_up"), ("ask", "roll")]
)
def test_the_gazump_order_answers_a_hit(ada, bo, monkeypatch, wish, made):
    deal = {"type": "deal", "hands": [[1, 2, 3, 7, 8, 12], [2, 3, 7, 8, 9, 10]]}
    monkeypatch.setattr(Gazump, "draw", lambda *_: deal)
    monkeypatch.setattr("games.gazump.rules.FACES", range(6, 7))
    match_id, (first, second) = start_match("gazump", [ada, bo])
    ok(order(first, match_id, gazump=wish))
    for person in (first, second):
        ok(person.move(match_id, {"turn": 0, "type": "roll"}))
    assert first.events(match_id)[-1]["type"] == made


def test_among_people_over_days_gazump_starts_as_always_unless_a_player_has_chosen(ada, bo, cy):
    ok(cy.request("PATCH", "/me/", {"orders": {"gazump": "ask"}}))
    ada.browser.post("/account/", {"order.auto_roll": "false", "order.gazump": '"ask"'})
    match_id = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo", "cy"]}))["id"]
    path = f"/matches/{match_id}/"
    for person, chosen in ((ada, "Always"), (bo, "Always"), (cy, "Ask")):
        assert "Over days this starts as Always" in read(person, path)
        assert f" selected>{chosen}<" in person.browser.get(path).text
    bo.browser.post(f"{path}join/", {"order.gazump": '"never"'})
    ok(cy.act(match_id, "join"))
    orders = [person.match(match_id)["orders"]["gazump"] for person in (ada, bo, cy)]
    assert orders == ["always", "never", "ask"]
    assert ada.match(against_bots(ada, "gazump", 1))["orders"] == OFF


@pytest.fixture
def jazzy(ada, bo, cy, monkeypatch):
    """The prizes come as 10, the Joker with the Ace, 2, 3, and so on."""
    stack = ["10", "JOKER", *(card for card in SUIT if card != "10")]
    monkeypatch.setattr(JazzyGops, "draw", lambda *_: {"type": "deal", "prizes": stack})
    return start_match("jazzy_gops", [ada, bo, cy], options={"target": 1000})


def test_a_plan_bids_where_it_can_and_asks_where_it_cannot(jazzy):
    match_id, (planner, left, right) = jazzy
    plan = {"10": {"card": "K"}, "JOKER": {"card": "A", "ace": "low"}, "2": {"card": "K"}}
    assert ok(order(planner, match_id, plan=plan, deal=0))["state"]["bid"] == {"card": "K"}
    for cards in ("23", "45"):
        bid(left, match_id, cards[0])
        match = bid(right, match_id, cards[1])
    assert (match["state"]["prize"], match["waiting_on"]) == (["2"], [0, 1, 2])
    own = [event for event in planner.events(match_id) if event.get("seat") == 0]
    assert [(event["card"], event["source"]) for event in own] == [("K", "order"), ("A", "order")]


def test_after_a_tie_the_planned_card_is_set_aside_so_the_player_is_asked(jazzy):
    match_id, seated = jazzy
    for person in seated:
        match = ok(order(person, match_id, plan={"10": {"card": "K"}}, deal=0))
    assert (match["state"]["set_aside"], match["waiting_on"]) == (["K"], [0, 1, 2])


def test_a_plan_holds_only_for_the_deal_that_it_names(jazzy):
    match_id, seated = jazzy
    prizes = [prize for prize in PRIZES if prize != "A"]
    for shift, person in enumerate(seated):
        cards = SUIT[shift:] + SUIT[:shift]
        bids = [{"card": card, "ace": "high"} if card == "A" else {"card": card} for card in cards]
        match = ok(order(person, match_id, plan=dict(zip(prizes, bids, strict=True)), deal=0))
    assert (match["state"]["deal"], match["waiting_on"]) == (1, [0, 1, 2])
    plan = {"10": {"card": "K"}}
    assert problem(order(seated[0], match_id, plan=plan, deal=0)) == (409, "deal_over")
    assert ok(order(seated[0], match_id, plan=plan, deal=2))["waiting_on"] == [0, 1, 2]
    assert ok(order(seated[0], match_id, plan=plan, deal=1))["waiting_on"] == [1, 2]
    assert ok(order(seated[0], match_id, plan=None))["orders"]["plan"] == {}


@pytest.mark.parametrize(
    ("orders", "named"),
    [
        ({"auto_roll": 1}, "false or true"),
        ({"gazump": "often"}, "ask, always or never"),
        ({"autoroll": True}, "autoroll"),
        ({"plan": {"10": {"card": "K"}}}, "deal"),
        ({"deal": 0}, "plan"),
        ({"plan": [], "deal": 0}, "object"),
        ({"plan": {"11": {"card": "K"}}, "deal": 0}, "prizes"),
        ({"plan": {"10": "K"}, "deal": 0}, "object"),
        ({"plan": {"10": {"card": "A"}}, "deal": 0}, "high or low"),
    ],
)
def test_bad_orders_are_refused_whole(jazzy, ada, orders, named):
    match_id, _ = jazzy
    reply = order(ada, match_id, **{"gazump": "always", **orders})
    assert problem(reply) == (400, "malformed")
    assert named in reply.json()["detail"]
    assert ada.match(match_id)["orders"] == OFF


def test_orders_can_be_given_before_the_start_but_not_after_the_end(ada, bo, outsider):
    match_id = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))["id"]
    assert ok(order(bo, match_id, gazump="always"))["status"] == "open"
    assert problem(order(outsider, match_id, gazump="always")) == (403, "not_seated")
    assert ok(bo.act(match_id, "join"))["orders"]["gazump"] == "always"
    ok(ada.act(match_id, "resign"))
    assert problem(order(bo, match_id, gazump="never")) == (409, "match_over")
    assert order(bo, match_id, gazump="always").status_code == 200
