"""What an organiser is told, asked and left with."""

import pytest

from games.membership.services.account_deletion import erase_player
from games.models import Membership
from tests.figures.helpers import analysed, table
from tests.history.helpers import result
from tests.people import PASSWORD, Person, can_log_in, ok, problem
from tests.records import record

pytestmark = pytest.mark.django_db

WINTER = {"name": "2023/24", "first_day": "2024-01-01", "last_day": "2024-03-31"}


def last_entry(reader):
    return reader.read("/clubs/oak/log/")["results"][0]


def test_the_log_says_what_changed_from_and_to(club, ada, bo):
    ok(ada.request("PATCH", "/clubs/oak/", {"name": "{0} Elm", "time_zone": "UTC"}))
    assert last_entry(ada)["changes"] == [
        {"what": "name", "before": "“Oak Street”", "after": "“{0} Elm”"}
    ]
    ok(ada.post("/clubs/oak/seasons/", WINTER))
    ok(ada.put("/clubs/oak/seasons/2023%2F24/", WINTER | {"last_day": "2024-04-30"}))
    assert last_entry(ada)["text"].endswith("The last day went from 2024-03-31 to 2024-04-30.")

    match_id = ok(ada.post("/clubs/oak/results/", result("ada", "Boo")))["id"]
    ok(ada.put(f"/matches/{match_id}/result/", result("bo", "ada")))
    assert last_entry(ada)["text"] == (
        "ada corrected the Gazump game of 14 Mar 2026 between ada and bo. "
        "The result went from 1st ada, 2nd Boo to 1st bo, 2nd ada."
    )
    erase_player(bo.player)
    assert "to 1st Former player" in ada.read("/clubs/oak/log/")["results"][1]["text"]


def test_removing_a_season_or_replacing_the_invite_asks_first(club, ada):
    remove = f"/clubs/oak/seasons/{ok(ada.post('/clubs/oak/seasons/', WINTER))['id']}/remove/"
    manage = ada.browser.get("/clubs/oak/manage/").text
    for path, question in ((remove, "Remove the season"), ("/clubs/oak/invite/", "Replace the")):
        assert f'href="{path}"' in manage
        assert question in ada.browser.get(path).text
    assert (club.seasons.count(), ada.read("/clubs/oak/")["invite_code"]) == (1, club.invite_code)


def test_the_last_organiser_and_operator_are_warned_before_closing(club, ada, bo, operator):
    assert "only organiser of Oak Street, so bo would" in ada.browser.get("/account/close/").text
    assert "only operator" in operator.get("/account/close/").text
    assert [len(each.read("/me/")["closing_warnings"]) for each in (ada, bo)] == [1, 0]
    ok(ada.put("/clubs/oak/members/bo/", {"role": "organiser"}))
    assert ada.read("/me/")["closing_warnings"] == []


def test_a_club_with_members_always_has_an_organiser(club, ada, bo, cy, outsider, operator):
    def organisers():
        return [each.player.username for each in Membership.objects.filter(role="organiser")]

    operator.post(f"/admin/games/player/{ada.player.pk}/delete/", {"post": "yes"})
    assert organisers() == ["bo"]
    for person in (bo, cy):
        erase_player(person.player)
    joined = ok(outsider.post("/clubs/oak/members/", {"invite_code": club.invite_code}))
    assert (joined["role"], organisers()) == ("organiser", ["outsider"])


@pytest.mark.parametrize(
    ("orders", "champions"),
    [
        ([["ada", "bo"]] * 10, ["ada"]),
        ([["ada", f"guest{n}"] for n in range(10)], []),
        ([[f"guest{n}", "ada", "bo"] for n in range(10)], []),
    ],
)
def test_a_champion_has_a_win_and_an_established_rival(club, ada, orders, champions):
    ok(ada.post("/clubs/oak/seasons/", WINTER))
    results = ({"ranks": list(range(1, len(names) + 1))} for names in orders)
    analysed(
        club,
        [
            record("gazump", names, [], table_result=ranks, finished_at="2024-02-01T20:00Z")
            for names, ranks in zip(orders, results, strict=True)
        ],
    )
    (title,) = table(ada, "champions", "gazump")
    assert [each["username"] for each in title["champions"]] == champions


def test_a_name_with_a_slash_works_in_every_route(club, ada):
    member = Person.signed_up("AC/DC")
    ok(member.post("/clubs/oak/members/", {"invite_code": club.invite_code}))
    ok(ada.post("/clubs/oak/results/", result("ada", "A/B")))
    assert ok(ada.post("/clubs/oak/guests/A%2FB/merge/", {"into": "AC/DC"}))["username"] == "AC/DC"
    ok(ada.get("/clubs/oak/players/AC%2FDC/?game=gazump"))
    assert ada.browser.get("/clubs/oak/players/AC%2FDC/").status_code == 200
    ok(ada.put("/clubs/oak/members/AC%2FDC/", {"role": "organiser"}))


def test_curly_and_straight_apostrophes_are_one_name(anonymous):
    Person.signed_up("O’Neil")
    assert can_log_in("o'neil", PASSWORD)
    taken = anonymous.post("/players/", {"username": "O'Neil", "password": PASSWORD})
    assert problem(taken) == (409, "name_taken")
