"""A story is one that a member can repeat: no share passes 100%, and each sentence is true."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.reviews import findings, stories
from analytics.reviews.services.reviews import process_next_review
from games.jazzy_gops.cards import ORDER
from games.models import Match
from games.rules.record import Record
from tests.pages import read
from tests.records import simulated, store

NAMES = ["ada", "bo", "cy"]
effects = st.floats(-3, 3).map(lambda effect: round(effect, 4))


@given(st.sampled_from([-1 / 2, -1 / 8, 0, 1 / 6, 7 / 8]), effects, effects, effects)
def test_the_causes_share_out_the_way_to_the_result(way, own, others, absence):
    causes = stories._causes(way, own, others, absence)
    parts = [causes[cause] for cause in stories.CAUSES]
    assert sum(parts) == pytest.approx(way, abs=1e-5)
    assert all(part * way >= 0 and abs(part) <= abs(way) + 1e-5 for part in parts)


@pytest.mark.parametrize(
    ("way", "own", "others", "decided_by"),
    [(2 / 3, -1.58, 1.32, "luck"), (2 / 3, -0.1, 0.6, "play"), (-1 / 3, -0.9, 0.1, "play")],
)
def test_play_decides_only_by_what_it_did_on_balance(way, own, others, decided_by):
    assert stories._causes(way, own, others, 0)["decided_by"] == decided_by


def test_a_lead_that_was_lost_again_did_not_decide_the_match():
    winners = np.array([0.5, 0.95, 0.3, 0.7, 0.8, 1])
    chances = np.stack([1 - winners, winners], axis=1)
    found = findings._deciding_moment(chances[:-1], chances[1:])
    assert found == {"n": 2, "seat": 1, "swing": 0.4}


def test_mistakes_are_offered_again_before_larger_losses_that_are_in_doubt():
    def decision(n, loss, mistake, strong=False):
        options = [{"win_chance": 0.5 - loss, "played": True, "strong": strong}]
        return {"n": n, "loss": loss, "mistake": mistake, "options": options}

    own = [decision(1, 0.2, False), decision(2, 0.01, True), decision(3, 0.3, False, strong=True)]
    assert stories._choices(own)["costliest"] == [2, 1]


def reviewed(club, reader, record):
    store(club, [record])
    path = f"{Match.objects.get().get_absolute_url()}review/"
    reader.get(path)
    process_next_review()
    return path


@pytest.mark.django_db
def test_whoever_resigned_is_told_so_and_named_to_the_others(club, ada, bo):
    record = simulated("gazump", NAMES[:2])
    record["events"][1:] = [{"type": "resign", "seat": 0}]
    path = reviewed(club, ada, record)
    assert "You resigned. That decided it" in read(ada, path)
    assert "You won. It was decided when ada resigned." in read(bo, path)
    assert "bo won. It was decided when you resigned." in read(ada, path, story=1)
    assert "The moment that counted" not in read(ada, path)
    assert [story["accuracy"] for story in ada.read(path)["stories"]] == [None, None]


@pytest.mark.django_db
def test_a_seat_is_shown_every_prize_that_it_had_not_seen_in_no_order(club, ada):
    record = simulated("jazzy_gops", NAMES, options={"target": 1, "joker": "rides"})
    store(club, [record])
    path = f"{Match.objects.get().get_absolute_url()}review/"
    for n, (before, event, after) in enumerate(Record.parse(record).steps()):
        if "trick" in before.uncovered(event, after) and after.state.prize:
            later = before.state.stack[before.state.turned_up :]
            for seat, faces in ((1, sorted(later, key=ORDER.get)), ("", later)):
                page = read(ada, path, at=n, seat=seat, position="")
                listed = page.partition("To come")[2].partition(": ")[2]
                assert listed.startswith(" ".join(faces).replace("JOKER", "★") + " ")
