from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from games.models import Club
from games.rules.record import verdict
from tests.figures.helpers import analysed, table
from tests.people import ok, problem
from tests.records import season_of, simulated

pytestmark = pytest.mark.django_db

JANUARY = {"name": "January", "first_day": "2024-01-01", "last_day": "2024-01-31"}


def add_season(organiser, **changes):
    return organiser.post("/clubs/oak/seasons/", JANUARY | changes)


def board(reader, season="January"):
    catch_up_fully()
    return table(reader, "leaderboard", "gazump", query=f"season={season}")


def wins(rows):
    return sum(row["wins"] for row in rows)


def test_a_seasons_table_is_that_of_its_matches_alone(club, ada):
    records = season_of("gazump", 70)
    analysed(club, records[31:60])
    february = table(ada, "leaderboard", "gazump")
    analysed(club, records)
    season = ok(add_season(ada, name="February", first_day="2024-02-01", last_day="2024-02-29"))
    assert board(ada, season["id"]) == february
    assert wins(board(ada, "")) == 70
    rebuild_figures()
    assert board(ada, "february") == february


def test_a_season_runs_from_midnight_to_midnight_in_the_clubs_time_zone(club, ada):
    ok(ada.request("PATCH", "/clubs/oak/", {"time_zone": "Pacific/Auckland"}))
    ok(add_season(ada))
    moments = [
        "2023-12-31T11:00Z",
        "2024-01-31T10:59:59Z",
        "2024-01-31T11:00Z",
        "2024-01-31T23:59Z",
    ]
    analysed(club, [simulated("gazump", ["ada", "bo"], at, finished_at=at) for at in moments])
    assert wins(board(ada)) == 2


def test_a_new_time_zone_leaves_a_season_that_is_over_as_it_was(club, ada):
    ok(add_season(ada))
    moments = ["2023-12-31T23:50Z", "2024-01-01T00:10Z", "2024-01-31T23:50Z", "2024-02-01T00:10Z"]
    analysed(club, [simulated("gazump", ["ada", "bo"], at, finished_at=at) for at in moments])
    before = board(ada)
    for zone in ("Pacific/Auckland", "Pacific/Pago_Pago"):
        ok(ada.request("PATCH", "/clubs/oak/", {"time_zone": zone}))
        rebuild_figures()
        assert (board(ada), wins(before)) == (before, 2)
        for query in ("season=January", "first_day=2024-01-01&last_day=2024-01-31"):
            assert len(ada.read(f"/matches/?club=oak&{query}")["results"]) == 2


def test_a_clubs_days_follow_one_another_whatever_its_time_zones():
    rng, start = Random(1), datetime(2024, 3, 8, tzinfo=UTC)
    zones = ["Pacific/Kiritimati", "Pacific/Pago_Pago", "America/New_York", "UTC"]
    hours = [start + timedelta(hours=n) for n in range(100)]
    for _ in range(50):
        former = [[rng.choice(zones), at.isoformat()] for at in sorted(rng.sample(hours, 3))]
        club = Club(time_zone=rng.choice(zones), former_zones=former)
        days = list(map(club.day_of, hours))
        assert days == sorted(days)
        for at, day in zip(hours, days, strict=True):
            begins, ends = club.span_of(day)
            assert begins <= at < ends


def test_the_figures_follow_a_season_that_is_changed_or_removed(club, ada):
    analysed(club, season_of("gazump", 40))
    all_time = board(ada, "")
    route = f"/clubs/oak/seasons/{ok(add_season(ada))['id']}/"
    assert wins(board(ada)) == 31
    ok(ada.put(route, JANUARY | {"first_day": "2024-01-30", "last_day": "2024-02-02"}))
    assert wins(board(ada)) == 4
    assert ada.request("DELETE", route).status_code == 204
    ok(add_season(ada))
    assert (wins(board(ada)), board(ada, "")) == (31, all_time)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"first_day": "2024-01-31"}, (409, "season_clash")),
        ({"name": "JANUARY"}, (409, "season_clash")),
        ({"last_day": "2024-01-15"}, (400, "malformed")),
        ({"last_day": "9999-12-31"}, (400, "malformed")),
    ],
)
def test_a_season_that_clashes_or_makes_no_sense_is_refused(club, ada, changes, expected):
    ok(add_season(ada))
    other = {"name": "Next", "first_day": "2024-02-01", "last_day": "2024-02-29"}
    assert problem(add_season(ada, **other | changes)) == expected


def test_a_finished_seasons_champion_is_its_best_established_player(club, ada):
    ok(add_season(ada))
    ok(add_season(ada, name="Short", first_day="2024-02-01", last_day="2024-02-03"))
    ok(add_season(ada, name="Running", first_day="2024-02-04", last_day="2999-01-01"))
    upstart = [
        simulated("gazump", ["newcomer", name], finished_at=f"2024-01-31T2{hour}:30Z")
        | {"events": [{"type": "resign", "seat": 1}]}
        for name in ("ada", "bo", "cy")
        for hour in range(3)
    ]
    analysed(club, season_of("gazump", 60) + upstart)
    first, *established = board(ada)
    titles = table(ada, "champions", "gazump")
    assert (first["player"], first["provisional"]) == ("newcomer", True)
    assert [(t["season"]["name"], [c["username"] for c in t["champions"]]) for t in titles] == [
        ("Short", []),
        ("January", [established[0]["player"]]),
    ]
    assert "Past champions" in ada.browser.get("/clubs/oak/leaderboard/").text


def test_a_players_record_has_their_history_form_and_head_to_head(club, ada):
    records = [r for r in analysed(club, season_of("gazump", 30)) if "bo" in r["players"]]
    results = [dict(zip(r["players"], verdict(r)["ranks"], strict=True)) for r in records]
    career = ada.read("/clubs/oak/players/bo/?game=gazump")
    assert [point["place"] for point in career["history"]] == [ranks["bo"] for ranks in results]
    assert career["history"][-1]["rating"] == career["standing"]["rating"]
    assert len(career["head_to_head"]) == 4
    for row in career["head_to_head"]:
        name = row["opponent"]["username"]
        signs = Counter((r["bo"] < r[name]) - (r["bo"] > r[name]) for r in results if name in r)
        assert (row["ahead"], row["level"], row["behind"]) == (signs[1], signs[0], signs[-1])
    page = ada.browser.get(f"/clubs/oak/players/{career['player']['id']}/").text
    assert all(heading in page for heading in ("Form", "Head to head", "Latest rated matches"))
