"""A move takes a few statements, and no list takes one for each row."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Import
from games.services import accounts, channels, clubs, members
from tests.analytics.tables import analysed
from tests.people import Person, ok, start_match
from tests.records import season_of

pytestmark = pytest.mark.django_db

LISTS = [
    *("/api/v1/matches/", "/api/v1/matches/?waiting_on=me", "/api/v1/matches/?club=oak"),
    *("/api/v1/tokens/", "/api/v1/me/channels/", "/api/v1/clubs/"),
    *(f"/api/v1/clubs/oak/{name}/" for name in ("members", "guests", "seasons", "log")),
    *(
        f"/api/v1/clubs/oak/{name}/?game=gazump"
        for name in ("leaderboard", "champions", "cards", "figures", "players/ada")
    ),
    *("/", "/matches/", "/play/", "/account/tokens/", "/account/notices/", "/clubs/oak/"),
    *(f"/clubs/oak/{name}/" for name in ("matches", "manage", "log", "imports", "results")),
    *(f"/clubs/oak/{name}/?game=gazump" for name in ("leaderboard", "cards", "players/ada")),
]


def statements(act):
    """Less the savepoints, which stand in a test for a transaction's beginning and end."""
    with CaptureQueriesContext(connection) as captured:
        assert act().status_code in (200, 201)
    return [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]


def add_one_of_everything(club, ada, number):
    friend = Person.signed_up(f"friend{number}")
    members.join_club(friend.player, club.slug, club.invite_code)
    clubs.found_club(ada.player, f"own{number}", "Another")
    clubs.found_club(friend.player, f"public{number}", "Another", "public")
    accounts.issue_token(ada.player)
    channels.add_webhook(ada.player, f"https://example.org/{number}", "json")
    Import.objects.create(club=club, file_name="old.csv", is_archive=False, uploader=ada.player)
    day = date(2024, 1, 1) + timedelta(days=number)
    club.seasons.create(name=f"Season {number}", first_day=day, last_day=day)
    analysed(club, season_of("gazump", 4, ("ada", friend.name, f"guest{number}"), seed=number))
    for _ in range(3):
        start_match("gazump", [ada, friend], club="oak")
    for other in ("ada", None):
        asked = {"game": "gazump", "club": "oak", "players": [friend.name, other]}
        ok(friend.post("/matches/", asked))


def test_a_longer_list_takes_no_more_statements(club, ada):
    browser = ada.browser

    def counts():
        return {path: len(statements(lambda path=path: browser.get(path))) for path in LISTS}

    add_one_of_everything(club, ada, 0)
    counts()  # The first visit of a day renews the login.
    short = counts()
    for number in range(1, 4):
        add_one_of_everything(club, ada, number)
    assert counts() == short


@pytest.mark.parametrize(("game", "size"), [("gazump", 2), ("gazump", 8), ("jazzy_gops", 3)])
@pytest.mark.parametrize(("email", "most"), [("", 6), ("player@example.org", 7)])
def test_a_plain_move_takes_six_statements_and_one_for_notices(club, game, size, email, most):
    people = [Person.signed_up(f"player{number}") for number in range(size)]
    for person in people:
        members.join_club(person.player, club.slug, club.invite_code)
        accounts.update_profile(person.player, email)
    match_id, seated = start_match(game, people, club="oak")
    counts = []
    for _ in range(9):
        mover = seated[seated[0].match(match_id)["waiting_on"][0]]
        move = mover.match(match_id)["legal_moves"][0]
        counts.append(len(statements(lambda m=mover, move=move: m.move(match_id, move))))
    assert max(counts) == most
