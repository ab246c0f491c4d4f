"""Charts are written as plain JSON, so Plotly's own classes check them here."""

import json
import re

import pytest
from plotly.graph_objects import Figure

from analytics.analyses.catch_up import catch_up_fully
from analytics.reviews.services.reviews import process_next_review
from games.models import Match
from tests.figures.helpers import GAMES
from tests.records import simulated, store
from tests.tournaments.events import cup, join

pytestmark = pytest.mark.django_db


def assert_has_valid_charts(page):
    charts = re.findall(r'<div class="chart[^>]*><script[^>]*>(.*?)</script>', page.text)
    assert charts
    assert all(Figure(json.loads(chart)).data for chart in charts)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_plotly_knows_every_attribute_of_a_clubs_charts(club, ada, game):
    store(club, [simulated(game, ["ada", "bo", "cy"], seed) for seed in range(3)])
    catch_up_fully()
    review = f"{Match.objects.first().get_absolute_url()}review/"
    ada.get(review)
    process_next_review()
    own = f"/clubs/oak/players/{ada.player.public_id}/"
    for path in ("/clubs/oak/leaderboard/", "/clubs/oak/cards/", own, review):
        assert_has_valid_charts(ada.browser.get(path, {"game": game}))


def test_plotly_knows_every_attribute_of_a_race(club, ada):
    event = cup(ada, join(club, 3), rounds=2)
    event.finish_all()
    event.seat(2)
    event.finish_all()
    assert_has_valid_charts(ada.browser.get(event.path))
