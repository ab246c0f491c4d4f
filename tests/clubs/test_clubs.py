import pytest

from games.models import Club
from tests.people import ok, problem, start_match
from tests.web.queries import query_for

pytestmark = pytest.mark.django_db


def test_a_founder_organises_a_private_club_that_others_join_by_code(ada, bo):
    founded = ada.post("/clubs/", {"slug": "elm", "name": "Elm Road"})
    assert (founded.status_code, founded.json()["visibility"]) == (201, "private")
    invite = {"invite_code": founded.json()["invite_code"]}
    assert bo.post("/clubs/elm/members/", invite).status_code == 201
    assert bo.post("/clubs/elm/members/", invite).status_code == 200
    members = bo.read("/clubs/elm/members/")["results"]
    assert [(m["username"], m["role"]) for m in members] == [("ada", "organiser"), ("bo", "member")]
    assert [club["slug"] for club in bo.read("/clubs/")["results"]] == ["elm"]


def test_a_slug_is_taken_whatever_its_case(club, bo):
    assert problem(bo.post("/clubs/", {"slug": "OAK", "name": "Other"})) == (409, "slug_taken")


def test_only_organisers_see_the_invite_code(club, ada, bo, anonymous):
    Club.objects.update(visibility="public")
    assert ada.read("/clubs/oak/")["invite_code"] == club.invite_code
    assert club.invite_code in ada.browser.get("/clubs/oak/manage/").text
    for reader in (bo, anonymous):
        assert reader.read("/clubs/oak/")["invite_code"] is None
        assert club.invite_code not in reader.browser.get("/clubs/oak/").text


def test_a_wrong_code_does_not_show_that_a_private_club_exists(club, outsider):
    guess = {"invite_code": "guess"}
    refused = outsider.post("/clubs/oak/members/", guess)
    assert problem(refused) == (404, "not_found")
    assert refused.json() == outsider.post("/clubs/none/members/", guess).json()
    Club.objects.update(visibility="public")
    assert problem(outsider.post("/clubs/oak/members/", guess)) == (403, "wrong_invite_code")


def test_a_private_club_is_absent_to_outsiders_and_a_public_one_open_to_all(
    club, ada, bo, cy, outsider, anonymous
):
    match_id, _ = start_match("gazump", [ada, bo], club="oak")
    pages = ["/clubs/oak/", "/clubs/oak/leaderboard/", "/clubs/oak/cards/", f"/matches/{match_id}/"]
    routes = [f"{path}?{query_for(path)}" for path in pages]
    routes += ["/clubs/oak/members/", f"/matches/{match_id}/events/", "/matches/?club=oak"]

    def statuses(reader):
        replies = [reader.get(route) for route in routes]
        return {reply.status_code for reply in replies + [reader.browser.get(p) for p in pages]}

    assert (statuses(cy), statuses(outsider), statuses(anonymous)) == ({200}, {404}, {302, 404})
    Club.objects.update(visibility="public")
    assert statuses(outsider) == statuses(anonymous) == {200}


def test_only_members_sit_in_a_clubs_matches(club, ada, outsider):
    Club.objects.update(visibility="public")
    body = {"game": "gazump", "club": "oak"}
    invited = ada.post("/matches/", {**body, "players": ["ada", "outsider"]})
    assert problem(invited) == (422, "bad_seating")
    created = outsider.post("/matches/", {**body, "players": ["outsider", None]})
    assert problem(created) == (403, "not_a_member")
    match_id = ok(ada.post("/matches/", {**body, "players": ["ada", None]}))["id"]
    assert problem(outsider.post(f"/matches/{match_id}/join/")) == (403, "not_a_member")
