"""What an import does at one time does not grow with the club."""

from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from analytics.analyses import services as analyses
from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from analytics.analyses.services import pacer
from analytics.models import Ladder, RatingPoint, Standing
from analytics.ratings import services as ratings
from games.history.selectors import copies
from games.history.services.importing import storing
from games.lib import pacing
from games.models import Import
from tests.history.helpers import EVENING, SHEET
from tests.records import record, season_of, store

pytestmark = pytest.mark.django_db


def strangers(count):
    days = (date(2025, 1, 1) + timedelta(days=n) for n in range(count))
    return SHEET + "".join(f"{day},Gazump,A{n},B{n % 7}\n" for n, day in enumerate(days))


def test_a_backdated_result_takes_ratings_back_a_few_points_at_a_time(run, club, monkeypatch):
    monkeypatch.setattr(ratings, "POINTS_FORGOTTEN_AT_ONCE", 45)
    run("import_results", strangers(60))
    early = {"table_result": {"ranks": [1, 2]}, "finished_at": "2025-01-10T01:00Z"}
    store(club, [record("gazump", ["B1", "B2"], [], **early)])
    analyses.analyse_batch()
    with CaptureQueriesContext(connection) as queries:
        ratings.rate_batch(Ladder.objects.get().pk)
    assert RatingPoint.objects.count() == 120 - 45
    assert len(queries) < 12

    catch_up_fully()
    standings = Standing.objects.order_by("player").values_list("player", "mu", "played", "streak")
    repaired = list(standings.all())
    rebuild_figures()
    assert repaired == list(standings.all())


def test_a_command_reads_once_and_only_the_results_of_its_files_days(run, monkeypatch):
    run("import_results", strangers(30) + EVENING)
    real, read = copies._lines_of, []
    monkeypatch.setattr(copies, "_lines_of", lambda ids: read.append(len(ids)) or real(ids))
    assert run("import_results", SHEET + EVENING * 2) == "Added to oak: 1. Already there: 1."
    assert read == [1]


def test_long_matches_are_analysed_fewer_at_a_time(club, monkeypatch):
    monkeypatch.setattr(analyses, "BATCH_EVENTS", 1)
    store(club, season_of("gazump", 3))
    analyses.analyse_batch()
    assert analyses.stale_matches().count() == 2


def test_a_clubs_ratings_wait_for_its_import_to_be_stored(club):
    soon = timezone.now() + timedelta(minutes=1)
    club.imports.create(is_archive=True, stage=Import.Stage.STORING, leased_until=soon)
    store(club, season_of("gazump", 1))
    catch_up_fully()
    assert not Standing.objects.exists()
    club.imports.update(stage=Import.Stage.STORED)
    catch_up_fully()
    assert Standing.objects.exists()


@pytest.fixture
def rests(monkeypatch):
    """Each batch takes half a second, and time passes in no other way but by ``pacing.time``."""
    clock, rests, real = SimpleNamespace(now=0), [], storing.Storer.store_batch

    def sleep(seconds):
        rests.append(seconds)
        clock.now += seconds

    def slowly(*arguments):
        clock.now += 0.5
        return real(*arguments)

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    monkeypatch.setattr(storing.Storer, "store_batch", slowly)
    # The figures' own pacer has gone by the real clock until now.
    monkeypatch.setattr(pacer, "_rested_at", 0)
    return rests


def test_an_import_rests_between_batches_on_sqlite_alone(run, rests):
    run("import_results", strangers(3 * storing.BATCH_SIZE))
    assert rests == ([0.5, 0.5] if connection.vendor == "sqlite" else [])


def test_work_that_needs_no_lock_counts_as_rest(rests):
    pacer = pacing.Pacer()
    with pacer.turn():
        pacing.time.sleep(0.75)
    pacing.time.sleep(0.5)
    with pacer.turn():
        assert rests[2:] == ([0.25] if connection.vendor == "sqlite" else [])


def test_a_batch_is_analysed_a_game_at_a_time(club):
    store(club, season_of("gazump", 3) + season_of("jazzy_gops", 3))
    newest = club.matches.latest("finished_at", "pk").finished_at
    analyses.analyse_batch()
    done = club.matches.exclude(analysis_version=0)
    assert len({match.game for match in done}) == 1
    assert (len(done), max(match.finished_at for match in done)) == (3, newest)
