import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.record import verdict
from tests.records import CASES, record

DEAL = {"type": "deal", "hands": [[1, 2, 6, 8, 9, 9], [3, 3, 4, 7, 10, 11]]}
PRIZES = {"type": "deal", "prizes": [*"A23456789", "10", "J", "Q", "K", "JOKER"]}


def gazump(*events):
    return verdict(record("gazump", ["ada", "bo"], [DEAL, *events]))


def roll(first, second, seat=0):
    return {"type": "roll", "seat": seat, "dice": [first, second]}


def play(*cards, seat=0):
    return {"type": "play", "seat": seat, "cards": list(cards)}


def bid(seat, card, **call):
    return {"type": "bid", "seat": seat, "card": card, **call}


@pytest.mark.parametrize(
    ("events", "detail"),
    [
        ([roll(2, 6), play(2)], "You rolled 2 and 6: play both, or an 8."),
        ([roll(4, 5), play(4, 5)], "You rolled 4 and 5: play your 9."),
        ([roll(1, 6), play(7)], "You rolled 1 and 6: play both, or pass to save your 1."),
        (
            [roll(2, 6), {"type": "pass", "seat": 0}],
            "You rolled 2 and 6: play both, or an 8. "
            "You may pass only when your one play is a pair with a 1.",
        ),
        (
            [roll(3, 4), play(3, 4, seat=1)],
            "The dice show 3 and 4, and pairs are for the roller: play your 7.",
        ),
        (
            [roll(2, 6), play(8), roll(4, 4, seat=1), play(1)],
            "The 8 on your table was hit: pick it up, or GAZUMP with a 1.",
        ),
        ([play(8)], "Roll the dice first."),
        ([DEAL], "The cards have already been dealt."),
        ([{"type": "back", "seat": 0}], "This seat is already present."),
        ([{"type": "away", "seat": 0}] * 2, "This seat is already away."),
    ],
)
def test_a_gazump_refusal_says_what_to_do(events, detail):
    assert gazump(*events) == {"ok": False, "event": len(events), "detail": detail}


@pytest.mark.parametrize(
    ("events", "detail"),
    [
        ([bid(0, "A")], "Call your Ace high or low."),
        ([bid(0, "K", ace="high")], "Only an Ace is called."),
        ([bid(0, "2"), bid(0, "3")], "You have already bid for this prize: wait for the others."),
        (
            [bid(0, "K"), bid(1, "2"), bid(2, "3"), bid(0, "K")],
            "You have already spent your King in this deal.",
        ),
        (
            [bid(0, "Q"), bid(1, "Q"), bid(2, "Q"), bid(0, "Q")],
            "Your Queen is set aside until this prize is settled.",
        ),
    ],
)
def test_a_jazzy_gops_refusal_says_what_to_do(events, detail):
    line = verdict(record("jazzy_gops", ["ada", "bo", "cy"], [PRIZES, *events]))
    assert line == {"ok": False, "event": len(events), "detail": detail}


@pytest.mark.parametrize(
    ("event", "named"),
    [
        (roll(True, 2), "dice"),
        (roll(6.0, 2), "dice"),
        (roll("6", 2), "dice"),
        (roll(0, 2), "dice"),
        ({"type": "roll", "seat": 0, "dice": [1, 2, 3]}, "dice"),
        ({"type": "roll", "seat": 0}, "dice"),
        (roll(1, 2, seat=-1), "seat"),
        (roll(1, 2, seat=2), "seat"),
        (roll(1, 2, seat=False), "seat"),
        ({"type": "resign"}, "seat"),
        ({"type": "resign", "seat": -1}, "seat"),
        (play(8.0), "cards"),
        ({"type": "pick_up", "seat": 0}, "card"),
        ({"type": "bid", "seat": 0}, "type"),
        ({"type": ["roll"]}, "type"),
        ("roll", "object"),
    ],
)
def test_an_event_of_the_wrong_shape_is_refused_by_name(event, named):
    line = gazump(event)
    assert (line["ok"], line["event"]) == (False, 1)
    assert named in line["detail"]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"format": "cardclub-match/2"}, "format"),
        ({"game": "chess"}, "gazump or jazzy_gops"),
        ({"rules": 2}, "version"),
        ({"rules": True}, "version"),
        ({"players": ["ada", "bo"]}, "exactly 3 players"),
        ({"players": [1, 2, 3]}, "names"),
        ({"events": None}, "events"),
        ({"options": []}, "object"),
        ({"options": {"target": 0}}, "1 to 1000"),
        ({"options": {"target": True}}, "1 to 1000"),
        ({"options": {"joker": "wild"}}, "rides or alone"),
        ({"options": {"trumps": "hearts"}}, "only these options"),
    ],
)
def test_a_record_of_the_wrong_shape_is_refused_with_no_event(change, named):
    line = verdict(record("jazzy_gops", ["ada", "bo", "cy"], []) | change)
    assert (line["ok"], line["event"]) == (False, None)
    assert named in line["detail"]


def test_unknown_keys_are_ignored():
    assert gazump({**roll(2, 6), "mood": "hopeful"}) == gazump(roll(2, 6))
    assert gazump(roll(2, 6))["ok"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 14) | st.floats() | st.sampled_from(["A", "", "2"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("type"), inner),
    max_leaves=5,
)


@given(st.data())
@settings(max_examples=400)
def test_no_damage_to_a_record_causes_a_traceback(data):
    raw = copy.deepcopy(data.draw(st.sampled_from(CASES[:47])))
    holder, key = raw, data.draw(st.sampled_from(["events"] * 8 + list(raw)))
    while isinstance(holder[key], list | dict) and holder[key] and data.draw(st.integers(0, 4)):
        holder = holder[key]
        key = data.draw(
            st.sampled_from(list(holder) if type(holder) is dict else range(len(holder)))
        )
    if data.draw(st.booleans()):
        holder[key] = data.draw(JSON)
    else:
        del holder[key]
    line = verdict(raw)
    assert line["ok"] or line["detail"].endswith(".")
