import re
from datetime import date

import pytest

from games.clubs.services.clubs import found_club
from games.clubs.services.seasons import set_season
from games.matches.services.voiding import set_void_reason
from games.models import Club, Match, Seat
from tests.history.helpers import board, result
from tests.pages import read
from tests.people import ok, problem, start_match
from tests.records import NEW_YEAR, season_of, simulated, store, table_results
from tests.tournaments.events import cup

pytestmark = pytest.mark.django_db


def found(person, path):
    return set(re.findall(r'class="entry" href="/matches/(\w+)/', person.browser.get(path).text))


def test_the_page_and_the_api_find_the_same_past_matches(club, ada):
    store(club, [*season_of("gazump", 10), *season_of("jazzy_gops", 4)])
    Club.objects.update(time_zone="Asia/Tokyo")
    set_season(ada.player, "oak", "Winter", date(2024, 1, 3), date(2024, 1, 4))
    everything = list(Match.objects.order_by("finished_at"))
    set_void_reason(ada.player, everything[0].public_id, "A test")

    def rank(match, name):
        return next((seat.rank for seat in match.seats.all() if seat.name == name), 0)

    searches = {
        "game=jazzy_gops": lambda m: m.game == "jazzy_gops",
        "player=DI": lambda m: rank(m, "di"),
        "player=di&result=lost": lambda m: rank(m, "di") > 1 and m != everything[0],
        "result=won&game=gazump": lambda m: (
            rank(m, "ada") == 1 and m.game == "gazump" and m != everything[0]
        ),
        "season=Winter": lambda m: m.finished_at.day in (2, 3),
        "result=voided": lambda m: m == everything[0],
        # Matches end at 20:00 UTC, which is the next day in Tokyo.
        "first_day=2024-01-03&last_day=2024-01-04": lambda m: m.finished_at.day in (2, 3),
    }
    for query, fits in searches.items():
        expected = {match.public_id for match in everything if fits(match)}
        assert found(ada, f"/clubs/oak/matches/?{query}") == expected != set()
        assert {m["id"] for m in ada.read(f"/matches/?club=oak&{query}")["results"]} == expected
    assert "between the years" in ada.browser.get("/matches/?last_day=9999-12-31").text


def test_your_own_matches_are_found_by_the_day_that_is_shown(club, ada):
    elm = found_club(ada.player, "elm", "Elm Road")
    for each, zone in ((club, "Pacific/Auckland"), (elm, "America/Los_Angeles")):
        Club.objects.filter(pk=each.pk).update(time_zone=zone)
        store(each, season_of("gazump", 4, ("ada", "di")))
        store(each, [simulated("gazump", ["ada", "di"], finished_at="2024-01-03T02:00:00Z")])
    for day in ("2024-01-02", "2024-01-03"):
        expected = {m.public_id for m in Match.objects.all() if str(m.day) == day}
        query = f"/matches/?first_day={day}&last_day={day}"
        assert found(ada, query) == {m["id"] for m in ada.read(query)["results"]} == expected
        assert len(expected) == 3
    assert problem(ada.get("/matches/?season=Winter")) == (400, "malformed")


def test_won_and_lost_say_whose_and_leave_out_what_is_voided(club, ada):
    store(club, [simulated("gazump", ["ada", "bo"])])
    match = Match.objects.get()
    winner, loser = (seat.name for seat in match.seats.order_by("rank"))
    queries = (f"player={winner}&result=won", f"player={loser}&result=lost")
    assert [found(ada, f"/matches/?{query}") for query in queries] == [{match.public_id}] * 2
    assert "Matches that you won" in read(ada, "/clubs/oak/matches/", result="won")
    assert "Matches that bo lost" in read(ada, "/matches/", result="lost", player="BO")
    set_void_reason(ada.player, match.public_id, "A test")
    assert [found(ada, f"/matches/?{query}") for query in queries] == [set()] * 2


@pytest.mark.parametrize("path", ["/matches/", "/clubs/oak/matches/"])
def test_a_page_takes_part_of_a_name_and_the_api_a_whole_one(club, ada, outsider, path):
    names = ("Ann", "Annabel", "Joánna 100%")
    store(club, [simulated("gazump", ["ada", name]) for name in names])
    ann, annabel, joanna = (Match.objects.get(seats__player__username=n).public_id for n in names)
    assert found(ada, f"{path}?player=ann") == {ann}
    assert found(ada, f"{path}?player=ANNA") == {annabel, joanna}
    assert found(ada, f"{path}?player=%25") == {joanna}
    assert "Matches that Annabel or Joánna 100% played" in read(ada, path, player="anna")
    assert "Nobody with “outsi” in their name" in read(ada, path, player="outsi")
    assert ada.read("/matches/?club=oak&player=anna")["results"] == []


def test_two_players_are_searched_together(club, ada):
    tables = (["Hazel", "Alder"], ["Alder", "Hazel", "ada"], ["Hazel", "ada"], ["Mary Ann", "ada"])
    store(club, [simulated("gazump", names) for names in tables])
    matches = list(Match.objects.order_by("pk"))
    both = {match.public_id for match in matches[:2]}
    for query in (
        "haz&opponent=ald",
        "Hazel, Alder",
        "hazel and alder",
        "Hazel Alder",
        "Hazel v Alder",
    ):
        assert found(ada, f"/clubs/oak/matches/?player={query}") == both
    assert found(ada, "/clubs/oak/matches/?player=mary ann") == {matches[3].public_id}
    assert found(ada, "/matches/?opponent=alder") == {matches[1].public_id}
    ranks = [{seat.name: seat.rank for seat in match.seats.all()} for match in matches[:2]]
    query = "/matches/?club=oak&player=Hazel&opponent=Alder&result="
    for outcome, sign in (("ahead", -1), ("level", 0), ("behind", 1)):
        signs = [(r["Hazel"] > r["Alder"]) - (r["Hazel"] < r["Alder"]) for r in ranks]
        assert len(ada.read(query + outcome)["results"]) == signs.count(sign)
    assert problem(ada.get("/matches/?result=ahead")) == (400, "malformed")


def test_a_bot_is_found_by_any_name_that_a_page_gives_it(club, ada):
    store(club, [simulated("gazump", ["ada", "bo", "cy"])])
    Seat.objects.exclude(player=ada.player).update(player=None, bot="bot:strong")
    match_id = Match.objects.get().public_id
    for path in ("/matches/", "/clubs/oak/matches/"):
        for typed in ("bot", "Bots", "Strong bot 2", "strong", "bot:strong", "ada and bot"):
            assert found(ada, f"{path}?player={typed}") == {match_id}, typed
        assert found(ada, f"{path}?player=Medium bot") == set()


def test_a_match_in_no_club_is_dated_by_the_readers_club(club, ada):
    Club.objects.update(time_zone="Pacific/Auckland")
    store(club, [simulated("gazump", ["ada", "bo"], finished_at="2024-01-01T20:00Z")])
    Match.objects.update(club=None)
    match_id = Match.objects.get().public_id
    for path in ("/", "/matches/", f"/matches/{match_id}/"):
        assert "2 Jan 2024" in read(ada, path)
    assert found(ada, "/matches/?first_day=2024-01-02&last_day=2024-01-02") == {match_id}


def listed(person, query):
    return {match["id"] for match in person.read(f"/matches/?{query}")["results"]}


def test_several_players_mean_all_of_them(club, ada, bo):
    store(club, table_results([["bo", "cy"], ["di", "cy", "bo"], ["cy", "di"], ["ada", "bo"]]))
    both, three, other, own = (each.public_id for each in Match.objects.order_by("finished_at"))
    assert listed(ada, "club=oak&player=bo&player=CY") == {both, three}
    assert listed(ada, "club=oak&player=cy&player=bo&player=di") == {three}
    assert listed(ada, "club=oak&player=bo&player=cy&result=won") == {both}
    assert listed(ada, "club=oak&player=bo&player=nobody") == set()
    assert listed(bo, f"player={ada.player.public_id}&player=bo") == {own}
    assert other in listed(ada, "club=oak&player=cy")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("since=2024-01-02", [1, 2, 3]),
        ("until=2024-01-01", [0]),
        ("since=2024-01-02T01:00Z", [2, 3]),
        ("since=2024-01-02T01:00%2B01:00&until=2024-01-02T01:00:00Z", [1, 2]),
        ("counted=false", [3]),
    ],
)
def test_since_and_until_take_a_day_or_a_time(club, ada, query, expected):
    store(club, table_results([["ada", "bo"]] * 4, NEW_YEAR.replace(hour=23)))
    ids = [each.public_id for each in Match.objects.order_by("finished_at")]
    set_void_reason(ada.player, ids[3], "A test")
    assert listed(ada, f"club=oak&{query}") == {ids[n] for n in expected}


def test_a_tournament_lists_its_own_matches_for_whoever_can_see_it(club, ada, bo, cy, outsider):
    start_match("gazump", [ada, bo], club="oak")
    event = cup(ada, [bo, cy], "gazump", real_cards=False)
    assert listed(ada, f"tournament={event.id}") == {event.tables()[0]["match"]}
    assert listed(ada, f"tournament={event.id}&waiting_on=me") == set()
    for reader, asked in ((outsider, event.id), (ada, "none")):
        assert problem(reader.get(f"/matches/?tournament={asked}")) == (404, "not_found")


def test_the_current_season_is_the_one_that_today_is_in(club, ada, time):
    store(club, table_results([["ada", "bo"]]))
    set_season(ada.player, "oak", "Old", date(2024, 1, 1), date(2025, 2, 28))
    assert "Today is in none" in ada.get("/matches/?club=oak&season=current").json()["detail"]
    set_season(ada.player, "oak", "New", date(2025, 3, 1), date(2025, 3, 1))
    today = ok(ada.post("/clubs/oak/results/", result("bo", "cy", date="2025-03-01")))["id"]
    assert listed(ada, "club=oak&season=current") == {today}
    assert [row[0] for row in board(ada)] != ["bo", "cy"]
    table = ada.read("/clubs/oak/leaderboard/?game=gazump&season=current")["results"]
    assert [row["player"] for row in table] == ["bo", "cy"]


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("playr=bo", "“playr”"),
        ("game=gazump&game=jazzy_gops", "“game” only once"),
        ("since=", "“since” is empty"),
        ("tournament=", "“tournament” is empty"),
        ("since=yesterday", "since"),
        ("since=2024-02-30", "since"),
        ("until=0001-01-01T00:00%2B09:00", "until"),
        ("since=2024-01-02T00:00Z&until=2024-01-01T00:00Z", "“since” is after"),
        ("since=2024-01-01&first_day=2024-01-02", "not both"),
        ("counted=maybe", "“counted”"),
        ("limit=many", "“limit”"),
        ("limit=0", "“limit”"),
    ],
)
def test_a_query_that_would_be_passed_over_is_refused_by_name(ada, query, named):
    reply = ada.get(f"/matches/?{query}")
    assert (problem(reply), named in reply.json()["detail"]) == ((400, "malformed"), True)
