"""After a repair, the figures are those of a club whose history was right all along."""

import io
from datetime import date, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import transaction

from analytics.analyses import services as analyses
from analytics.analyses.catch_up import catch_up_fully, catch_up_slice
from analytics.models import Analysis, FailedAnalysis
from analytics.ratings import services as ratings
from games.clubs.services.clubs import found_club
from games.history.formats.hints import Hints
from games.history.formats.record_files import Entry
from games.history.formats.sources import archived_matches
from games.history.services.importing import previews
from games.membership.services import members
from games.models import Match
from tests.figures.helpers import all_figures, analysed, table
from tests.people import PASSWORD, Person, ok, problem, start_match
from tests.records import NEW_YEAR, record, season_of, simulated, store

pytestmark = pytest.mark.django_db


@pytest.fixture
def figures_of(club, ada):
    """The figures of a second club with the same members, and these records."""

    def figures(records):
        elm = found_club(ada.player, "elm", "Elm Road")
        for member in club.memberships.all():
            members.join_club(member.player, "elm", elm.invite_code)
        analysed(elm, records)
        return all_figures(ada, "elm")

    return figures


def test_a_voided_match_stays_visible_and_leaves_all_figures(club, ada, bo, figures_of):
    records = analysed(club, season_of("gazump", 12))
    before = all_figures(ada)
    match_id = club.matches.order_by("finished_at")[3].public_id
    route = f"/matches/{match_id}/void/"
    assert problem(ada.post(route, {"reason": " "})) == (400, "malformed")
    ok(ada.post(route, {"reason": "A <b>misdeal</b>"}))
    catch_up_fully()
    assert all_figures(ada) == figures_of(records[:3] + records[4:])
    assert bo.match(match_id)["void_reason"] == "A <b>misdeal</b>"
    assert "A &lt;b&gt;misdeal" in bo.browser.get(f"/matches/{match_id}/").text
    assert "voided</span>" in bo.browser.get("/clubs/oak/matches/").text
    ok(ada.request("DELETE", route))
    catch_up_fully()
    assert all_figures(ada) == before


def test_voiding_the_only_match_empties_the_figures(club, ada):
    empty = all_figures(ada)
    analysed(club, season_of("gazump", 1))
    ok(ada.post(f"/matches/{club.matches.get().public_id}/void/", {"reason": "A test"}))
    catch_up_fully()
    assert all_figures(ada) == empty


def test_only_a_finished_match_in_a_club_can_be_voided(club, ada, bo):
    for settings, expected in (
        ({"club": "oak"}, (409, "cannot_void")),
        ({}, (403, "not_organiser")),
    ):
        match_id, _ = start_match("gazump", [ada, bo], **settings)
        assert problem(ada.post(f"/matches/{match_id}/void/", {"reason": "No"})) == expected


def merge(organiser, guest, into):
    return organiser.post(f"/clubs/oak/guests/{guest}/merge/", {"into": into})


def test_merged_guests_are_one_player_also_in_later_imports(club, ada, figures_of):
    records = season_of("gazump", 18)
    aliases = ["bo", "Bob", "Bobby"]
    misnamed = [
        {
            **record,
            "players": [aliases[n % 3] if name == "bo" else name for name in record["players"]],
        }
        for n, record in enumerate(records)
    ]
    analysed(club, misnamed[:12])
    ok(merge(ada, "bobby", "bob"))
    ok(merge(ada, "bob", "bo"))
    analysed(club, misnamed)
    assert all_figures(ada) == figures_of(records)
    assert [guest["username"] for guest in ada.read("/clubs/oak/guests/")["results"]] == [
        "di",
        "ed",
    ]
    entries = [Entry(1, simulated("gazump", ["Bob", "bo"]))]
    report, _ = previews.preview_import(club, lambda r, _: archived_matches(entries, r), Hints())
    assert report.faults == ["Line 1: Two of Bob and bo have been merged into one player."]


def test_a_guest_merges_into_the_member_who_took_the_same_name(club, ada):
    analysed(club, [simulated("gazump", ["ada", "di"])])
    members.join_club(Person.signed_up("Di").player, "oak", club.invite_code)
    assert ok(merge(ada, "di", "di"))["guest"] is False
    catch_up_fully()
    assert {row["player"] for row in table(ada, "leaderboard", "gazump")} == {"ada", "Di"}


@pytest.mark.parametrize(
    ("guest", "into", "status"),
    [("di", "ada", 409), ("di", "di", 409), ("bo", "cy", 409), ("di", "outsider", 404)],
)
def test_a_merge_that_cannot_be_right_is_refused(club, ada, outsider, guest, into, status):
    store(club, [simulated("gazump", ["ada", "di"])])
    assert problem(merge(ada, guest, into))[0] == status


def test_closing_an_account_leaves_no_name_and_changes_nobodys_rating(club, ada, bo, cy):
    leaver = Person.signed_up("Quentin")
    members.join_club(leaver.player, "oak", club.invite_code)
    ok(leaver.request("PATCH", "/me/", {"email": "quentin@example.org", "password": PASSWORD}))
    analysed(club, season_of("gazump", 12, names=("ada", "bo", "Quentin Q")))
    ok(merge(ada, "Quentin Q", "Quentin"))
    running, _ = start_match("gazump", [leaver, cy], rated=False)
    invited = ok(cy.post("/matches/", {"game": "gazump", "players": ["cy", "Quentin"]}))["id"]
    catch_up_fully()
    before, browser = table(ada, "leaderboard", "gazump"), leaver.browser

    assert problem(leaver.request("DELETE", "/me/", {"password": "guess"})) == (
        403,
        "wrong_password",
    )
    assert leaver.request("DELETE", "/me/", {"password": PASSWORD}).status_code == 204
    catch_up_fully()
    after = table(ada, "leaderboard", "gazump")
    others = [(row["player"], row["rating"]) for row in before if row["player"] != "Quentin"]
    assert [(row["player"], row["rating"]) for row in after] == others
    assert [row["rank"] for row in after] == [1, 2]
    assert (cy.match(running)["status"], cy.match(invited)["players"]) == ("finished", ["cy", None])
    assert (leaver.get("/me/").status_code, browser.get("/api/v1/me/").status_code) == (401, 401)
    everything = io.StringIO()
    call_command("dumpdata", "games", "analytics", stdout=everything)
    assert "quentin" not in everything.getvalue().lower()
    assert Person.signed_up("Quentin").read("/matches/")["results"] == []


def test_when_the_last_organiser_closes_their_account_the_oldest_member_takes_over(club, ada, bo):
    assert ada.request("DELETE", "/me/", {"password": PASSWORD}).status_code == 204
    assert bo.read("/clubs/oak/")["invite_code"] == club.invite_code


def test_while_ratings_are_redone_nobody_is_called_leader_or_champion(club, ada, monkeypatch):
    club.seasons.create(name="Old", first_day=date(2024, 1, 1), last_day=date(2024, 12, 31))
    days = (NEW_YEAR + timedelta(days=day) for day in range(200))
    won = {"table_result": {"ranks": [1, 2]}}
    analysed(club, [record("gazump", ["ada", "bo"], [], finished_at=f"{d}", **won) for d in days])

    def verdicts():
        board = ada.read("/clubs/oak/leaderboard/?game=gazump")
        is_told = "being worked out" in ada.browser.get("/clubs/oak/leaderboard/").text
        titles = len(table(ada, "champions", "gazump"))
        return board["clear_leader"], titles, board["updating"], is_told

    assert verdicts() == ("ada", 1, False, False)
    monkeypatch.setattr(ratings, "BATCH_SIZE", 190)
    first = club.matches.earliest("finished_at")
    ok(ada.post(f"/matches/{first.public_id}/void/", {"reason": "A misdeal"}))
    catch_up_slice()
    assert verdicts() == (None, 0, True, True)
    catch_up_fully()
    assert verdicts() == ("ada", 1, False, False)


def test_a_match_that_cannot_be_analysed_holds_up_no_other(club, ada, figures_of, caplog):
    records = season_of("gazump", 4)
    store(club, records)
    club.matches.earliest("finished_at").events.filter(n=1).update(data={"type": "nonsense"})
    catch_up_fully()
    assert "The analysis of match" in caplog.text
    assert all_figures(ada)[:2] == figures_of(records)[:2]
    assert Analysis.objects.filter(match__club=club).exclude(comeback=None).count() == 3


def test_a_match_that_cannot_be_analysed_counts_and_is_tried_again(
    time, club, ada, operator, figures_of, monkeypatch
):
    records = season_of("gazump", 3)
    with monkeypatch.context() as patched:
        patched.setattr(analyses, "each_replay", lambda *arguments: 1 / 0)
        analysed(club, records)
        time.passes_unseen(hours=1)
        assert not catch_up_slice()
    right = figures_of(records)
    assert all_figures(ada)[:2] == right[:2]
    assert all_figures(ada) != right
    assert "could not be analysed" in operator.get("/").text
    for _ in records:
        time.passes_unseen(hours=1)
        catch_up_fully()
    assert all_figures(ada) == right
    assert not FailedAnalysis.objects.exists()


def test_a_match_that_an_older_release_passed_over_is_taken_in(club, ada):
    analysed(club, season_of("gazump", 3))
    right = all_figures(ada)
    with transaction.atomic():
        analyses.remove_from_figures([Match.objects.earliest("pk")])
    catch_up_fully()
    assert all_figures(ada) != right
    import_module("analytics.migrations.0005_failed_analyses").take_in_passed_over(apps, None)
    catch_up_fully()
    assert all_figures(ada) == right
