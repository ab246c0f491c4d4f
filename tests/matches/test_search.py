import re
from datetime import date

import pytest

from games.clubs.services.clubs import found_club
from games.clubs.services.seasons import set_season
from games.matches.services.voiding import set_void_reason
from games.models import Club, Match, Seat
from tests.pages import read
from tests.people import problem
from tests.records import season_of, simulated, store

pytestmark = pytest.mark.django_db


def found(person, path):
    return set(re.findall(r"/matches/(\w+)/review/", person.browser.get(path).text))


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
    for result, sign in (("ahead", -1), ("level", 0), ("behind", 1)):
        signs = [(r["Hazel"] > r["Alder"]) - (r["Hazel"] < r["Alder"]) for r in ranks]
        assert len(ada.read(query + result)["results"]) == signs.count(sign)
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
