"""Playing daily deals, and having the coach go through them."""

from analytics.analyses.catch_up import catch_up_fully
from analytics.reviews.services.reviews import process_next_review
from tests.people import ok

DAILY = "/clubs/oak/daily/"


def start(person, **body):
    return ok(person.post(DAILY, body))


def play_on(person, match, pick=-1, most=99):
    """By default it bids its highest card each time."""
    for _ in range(most):
        if moves := match["legal_moves"]:
            match = ok(person.move(match["id"], moves[pick]))
    return match


def play(person, pick=-1, **body):
    return play_on(person, start(person, **body), pick)


def prizes_of(person, match):
    return person.read(f"/matches/{match['id']}/record/")["events"][0]["prizes"]


def review_all():
    catch_up_fully()
    while process_next_review():
        pass
