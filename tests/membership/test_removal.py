"""A removed member stays out until an organiser lets them in."""

import pytest

from tests.pages import read
from tests.people import PASSWORD, ok, problem

pytestmark = pytest.mark.django_db


def join(person, club):
    club.refresh_from_db()
    return person.post("/clubs/oak/members/", {"invite_code": club.invite_code})


@pytest.mark.parametrize("by", ["api", "page"])
def test_no_invite_lets_them_in_until_an_organiser_does(club, ada, bo, outsider, by):
    ada.request("DELETE", "/clubs/oak/members/bo/")
    assert "An organiser has removed you from Oak Street." in read(bo, "/")
    assert problem(join(bo, club)) == (403, "removed")
    for visit in (bo.browser.get, bo.browser.post):
        assert "Ask an organiser to let you back in" in visit(club.invite_path).text
    outsider.joins(club)
    ok(ada.post("/clubs/oak/invite/"))
    assert problem(join(bo, club)) == (403, "removed")
    (removed,) = ada.read("/clubs/oak/removed/")["results"]
    assert "bo Let back in" in read(ada, "/clubs/oak/manage/")

    if by == "api":
        assert ada.request("DELETE", "/clubs/oak/removed/BO/").status_code == 204
    else:
        ada.browser.post(f"/clubs/oak/removed/{removed['id']}/readmit/")
    assert ada.read("/clubs/oak/log/")["results"][0]["text"] == "ada let bo join again."
    assert problem(ada.request("DELETE", "/clubs/oak/removed/bo/")) == (404, "not_found")
    assert join(bo, club).status_code == 201


def test_someone_who_left_can_come_back(club, bo):
    bo.request("DELETE", "/clubs/oak/members/bo/")
    assert join(bo, club).status_code == 201


def test_a_closed_account_leaves_the_list(club, ada, bo):
    ada.request("DELETE", "/clubs/oak/members/bo/")
    bo.request("DELETE", "/me/", {"password": PASSWORD})
    assert ada.read("/clubs/oak/removed/")["results"] == []


@pytest.mark.parametrize(("removed", "status"), [("bo", "off"), ("cy", "on")])
def test_the_clubs_webhook_is_turned_off_with_whoever_set_it(club, ada, bo, removed, status):
    ok(ada.put("/clubs/oak/members/bo/", {"role": "organiser"}))
    ok(bo.put("/clubs/oak/webhook/", {"url": "https://chat.test/"}))
    ada.request("DELETE", f"/clubs/oak/members/{removed}/")
    assert ada.read("/clubs/oak/webhook/")["status"] == status
    assert ("set by a member who has been removed" in read(ada, "/")) == (status == "off")
