"""A move takes a few statements, no list takes one for each row, and no read grows with history."""

from datetime import date, timedelta
from functools import partial
from itertools import count, islice

import pytest
from django.db import connection

from analytics.analyses.catch_up import catch_up_fully
from analytics.ratings.selectors import changes, highlights
from analytics.reviews import selectors as practice
from games.accounts.services import issue_token
from games.clubs.services.clubs import found_club
from games.membership.services import members, profiles
from games.models import Import, Player
from games.notifications.services import channels
from tests.daily.helpers import play, play_on
from tests.figures.helpers import analysed
from tests.people import PASSWORD, Person, ok, start_match
from tests.records import NEW_YEAR, record, season_of, simulated
from tests.tournaments.events import cup

pytestmark = pytest.mark.django_db

LISTS = [
    *("/api/v1/matches/", "/api/v1/matches/?waiting_on=me", "/api/v1/matches/?club=oak"),
    *("/api/v1/tokens/", "/api/v1/me/channels/", "/api/v1/clubs/"),
    *(f"/api/v1/clubs/oak/{name}/" for name in ("members", "guests", "seasons", "log")),
    *(f"/api/v1/clubs/oak/{name}/" for name in ("tournaments", "messages", "flags", "imports")),
    *("/api/v1/me/feed/?limit=1", "/api/v1/clubs/oak/changes/"),
    *("/api/v1/matches/?club=oak&text=true", "/api/v1/clubs/oak/shares/", "/clubs/oak/shares/"),
    *("/api/v1/me/news/", "/api/v1/me/progress/?game=gazump", "/practice/"),
    *("/api/v1/clubs/oak/daily/", "/api/v1/clubs/oak/daily/week/", "/clubs/oak/daily/"),
    *("/api/v1/me/unread/", "/api/v1/me/mutes/", "/clubs/oak/tournaments/"),
    *(
        f"/api/v1/clubs/oak/{name}/?game=gazump"
        for name in ("leaderboard", "champions", "highlights", "cards", "figures", "players/ada")
    ),
    *(f"/clubs/oak/{name}/?game=gazump" for name in ("explorer", "compare")),
    "/api/v1/clubs/oak/explorer/?game=gazump&strength=stronger",
    "/api/v1/clubs/oak/compare/?game=gazump&first=ada&second=bo",
    *("/", "/matches/", "/play/", "/account/tokens/", "/account/notices/", "/clubs/oak/"),
    *(f"/clubs/oak/{name}/" for name in ("matches", "manage", "log", "imports", "results")),
    *(f"/clubs/oak/{name}/?game=gazump" for name in ("leaderboard", "cards", "players/ada")),
]


def statements(act):
    """Less the savepoints, which stand in a test for a transaction's beginning and end."""
    sent = []

    def noting(execute, sql, *arguments):
        sent.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(noting):
        assert act().status_code in (200, 201)
    return [sql for sql in sent if "SAVEPOINT" not in sql]


def add_one_of_everything(club, ada, number):
    friend = Person.signed_up(f"friend{number}")
    members.join_club(friend.player, club.slug, club.invite_code)
    found_club(ada.player, f"own{number}", "Another")
    found_club(friend.player, f"public{number}", "Another", "public")
    issue_token(ada.player)
    channels.add_webhook(ada.player, f"https://example.org/{number}", "json")
    Import.objects.create(club=club, file_name="old.csv", is_archive=False, uploader=ada.player)
    day = date(2024, 1, 1) + timedelta(days=number)
    club.seasons.create(name=f"Season {number}", first_day=day, last_day=day)
    analysed(club, season_of("gazump", 4, ("ada", friend.name, f"guest{number}"), seed=number))
    for _ in range(3):
        match_id, _ = start_match("gazump", [ada, friend], club="oak")
    for rounds in (1, 2):
        cup(ada, [ada, friend], "gazump", rounds=rounds).finish_all()
    for thread in (f"/matches/{match_id}", "/clubs/oak"):
        ok(friend.post(f"{thread}/messages/", {"text": "Hello"}))
    play(friend)
    play(ada)
    play_on(ada, ok(ada.post(f"/clubs/own{number}/daily/")))
    for other in ("ada", None):
        asked = {"game": "gazump", "club": "oak", "players": [friend.name, other]}
        ok(friend.post("/matches/", asked))
    catch_up_fully()


@pytest.mark.slow
@pytest.mark.about_the_database
def test_a_longer_list_takes_no_more_statements(time, club, ada, quick_bots, settings):
    # Every fortieth page stores its count.
    settings.RATE_LIMITS = False
    browser = ada.browser

    def counts():
        # The first visit of a day renews the login, and the first read of an entry numbers it.
        paths = [*LISTS, "/api/v1/me/feed/?limit=200", "/feed/"]
        for path in paths:
            browser.get(path)
        return {path: len(statements(partial(browser.get, path))) for path in paths}

    add_one_of_everything(club, ada, 0)
    short = counts()
    for number in range(1, 4):
        add_one_of_everything(club, ada, number)
    assert counts() == short
    assert len(statements(partial(ada.get, "/matches/?status=active"))) == 3


def steps_of_sqlite(act):
    """Its work, as a count that no other load on the machine can change."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(None), 1)
    act()
    connection.connection.set_progress_handler(None, 1)
    return len(steps)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="`make bench` shows it for PostgreSQL.")
@pytest.mark.slow
def test_a_longer_history_makes_no_read_and_no_new_result_more_work(club, ada, bo, monkeypatch):
    monkeypatch.setattr(highlights, "RECENT_POINTS", 50)
    monkeypatch.setattr(changes, "HISTORY_POINTS", 50)
    monkeypatch.setattr(practice, "RECENT_MATCHES", 50)
    browser, days = ada.browser, count()
    paths = [*LISTS, "/api/v1/matches/?status=active", "/api/v1/matches/?club=oak&status=open"]
    paths += [f"/api/v1/matches/?club=oak&player={name}" for name in ("cy", "nobody")]
    paths += ["/clubs/oak/cards/7/?game=gazump", "/clubs/oak/explorer/cases/?game=gazump&players=8"]
    paths += ["/clubs/oak/matches/?player=cy", "/clubs/oak/players/ada/?game=jazzy_gops"]
    analysed(club, [simulated("jazzy_gops", ["ada", "bo", "cy"], finished_at="2020-01-01T00:00Z")])

    def work_after(more):
        result = {"table_result": {"ranks": [1, 2], "scores": [0, 3]}}
        moments = ((NEW_YEAR + timedelta(days=day)).isoformat() for day in islice(days, more))
        analysed(
            club, [record("gazump", ["ada", "bo"], [], finished_at=at, **result) for at in moments]
        )
        strangers = (f"stranger{more}.{number}" for number in range(more))
        Player.objects.bulk_create(Player(username=name, name_key=name) for name in strangers)
        match_id, _ = start_match("gazump", [ada, bo], club="oak")
        ada.request("DELETE", "/me/news/")
        for path in paths:
            browser.get(path)
        work = {path: steps_of_sqlite(partial(browser.get, path)) for path in paths}
        work["a result"] = steps_of_sqlite(lambda: (ada.act(match_id, "resign"), catch_up_fully()))
        asked, key = {"game": "gazump", "players": ["bo", None]}, {"Idempotency-Key": f"{more}"}
        work["a key"] = steps_of_sqlite(lambda: ok(bo.post("/matches/", asked, **key)))
        work["a vacation"] = steps_of_sqlite(lambda: ok(bo.put("/me/vacation/", {"days": 1})))
        return work

    short, long = work_after(60), work_after(540)
    assert {
        what: long[what] / short[what] for what in short if long[what] > 1.2 * short[what]
    } == {}


@pytest.mark.parametrize(("game", "size"), [("gazump", 2), ("gazump", 8), ("jazzy_gops", 3)])
@pytest.mark.parametrize("email", ["", "player@example.org"])
def test_a_plain_move_takes_at_most_seven_statements(club, game, size, email):
    people = [Person.signed_up(f"player{number}") for number in range(size)]
    for person in people:
        members.join_club(person.player, club.slug, club.invite_code)
        profiles.update_profile(person.player, email, password=PASSWORD)
    match_id, seated = start_match(game, people, club="oak")
    counts = []
    for _ in range(9):
        mover = seated[seated[0].match(match_id)["waiting_on"][0]]
        move = mover.match(match_id)["legal_moves"][0]
        counts.append(len(statements(partial(mover.move, match_id, move))))
    assert max(counts) == 7
