"""How each game goes under strong play, which a club can read before its first match."""

import csv
import io

import pytest

from analytics.figures.statements import how_the_game_goes
from analytics.shared.registry import ANALYTICS
from analytics.shared.totals import SEATS
from bench.strong_play import MATCHES, counted, tables_of
from tests.figures.helpers import GAMES
from tests.pages import markup, read
from tests.people import problem


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_every_table_and_reading_has_its_lessons_and_no_finding(game):
    strong_play = ANALYTICS[game].strong_play
    assert [each[:2] for each in strong_play.simulations] == list(tables_of(game))
    for simulation in strong_play.simulations:
        assert simulation.counts[SEATS] == simulation.players * MATCHES[game]
        figures = how_the_game_goes(game, simulation)
        assert [each.key for each in figures] == list(strong_play.lessons)
        assert all(each.lesson and not each.finding for each in figures)
    # A count that was added since would have no baseline.
    assert (
        counted(game, simulation.players, simulation.options, 0).keys() <= simulation.counts.keys()
    )


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "asked", "on_the_page"),
    [
        ("gazump", "", {}),
        ("gazump", "players=7", {"table": 7}),
        ("jazzy_gops", "joker=alone&tie_points=tied", {"joker": "alone", "tie_points": "tied"}),
    ],
)
def test_a_new_club_reads_what_the_api_and_the_csv_give(
    club, ada, anonymous, game, asked, on_the_page
):
    page = read(ada, "/clubs/oak/cards/", game=game, **on_the_page)
    found = anonymous.read(f"/games/{game}/figures/?{asked}")
    assert f"{found['matches']:,} full matches between {found['players']} strong bots" in page
    for figure in found["results"]:
        assert figure["lesson"] in page
        text = anonymous.get(f"/games/{game}/figures/{figure['key']}/csv/?{asked}").text
        values = [float(line[figure["value"]]) for line in csv.DictReader(io.StringIO(text))]
        assert values == [row[figure["value"]] for row in figure["rows"]]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("route", "status"),
    [
        ("chess/figures/", 404),
        ("gazump/figures/dice/csv/", 404),
        ("gazump/figures/?players=9", 400),
        ("gazump/figures/?players=0", 400),
        ("jazzy_gops/figures/?joker=wild", 400),
    ],
)
def test_a_simulation_that_there_is_not_is_refused(anonymous, route, status):
    assert problem(anonymous.get(f"/games/{route}"))[0] == status


@pytest.mark.django_db
def test_choosing_another_simulation_keeps_the_pages_game_and_filters(club, ada):
    page = markup(ada.browser.get("/clubs/oak/cards/?game=jazzy_gops&player=bo").text)
    form = page.partition('action="#game"')[2].partition("</form>")[0]
    assert 'name="game" value="jazzy_gops"' in form
    assert 'name="player" value="bo"' in form
