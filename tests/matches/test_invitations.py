"""Invitations from strangers, and from players who are muted."""

import pytest

from tests.pages import read
from tests.people import ok, start_match
from tests.receivers import subscription

pytestmark = pytest.mark.django_db


def invite(person, **more):
    return ok(person.post("/matches/", {"game": "gazump", "players": [person.name, "bo"], **more}))


def inbox(person):
    return person.read("/matches/?waiting_on=me")["results"]


@pytest.fixture
def heard(time, mail, receiver, bo):
    """Gives how many notices have reached bo as a person, and the kinds that his program got."""
    mail.give_address(bo, "bo@example.org")
    ok(bo.post("/me/push/", subscription(receiver.url)[0]))
    for medium in ("json", "discord"):
        ok(bo.post("/me/channels/", {"url": receiver.url, "format": medium}))

    def since_last_time():
        time.passes(seconds=3)
        bodies = [body for _, body in receiver.requests]
        kinds = [k for b in bodies for k in ("invitation", "match_over") if f'"{k}"'.encode() in b]
        others = len(bodies) - len(kinds) + len(mail.messages)
        receiver.requests.clear()
        mail.messages.clear()
        return others, kinds

    return since_last_time


def test_only_a_program_hears_of_a_strangers_invitation_or_that_it_is_off(heard, outsider, bo):
    for _ in range(2):
        match = invite(outsider)
        assert heard() == (0, ["invitation"])
        assert len(inbox(bo)) == 1
        ok(outsider.act(match["id"], "cancel"))
        assert heard() == (0, ["match_over"])
    assert "outsider" not in read(bo, "/")


def test_a_club_or_a_match_in_common_makes_no_stranger(heard, club, ada, bo, outsider):
    start_match("gazump", [bo, outsider])
    heard()
    for person in (ada, outsider):
        invite(person)
        assert heard() == (3, ["invitation"])
    assert "strangers" not in read(bo, "/")


def test_a_muted_players_invitations_neither_show_nor_notify(heard, club, ada, bo):
    ok(bo.put("/me/mutes/ada/", None))
    first, _ = invite(ada), invite(ada, club="oak")
    invite(ada, club="oak", players=["ada", None])
    ok(ada.act(first["id"], "cancel"))
    assert heard() == (0, [])
    assert inbox(bo) == bo.read("/matches/")["results"] == []
    assert "ada" not in read(bo, "/")
    assert bo.browser.get("/waiting/").json()["waiting"] == 0
    bo.request("DELETE", "/me/mutes/ada/")
    assert len(inbox(bo)) == 1


def test_muting_hides_an_offer_of_a_rematch_but_no_match_that_was_played(ada, bo):
    match_id, _ = start_match("gazump", [ada, bo])
    ok(bo.put("/me/mutes/ada/", None))
    ok(ada.act(match_id, "resign"))
    ok(ada.act(match_id, "rematch"))
    assert "rematch" not in read(bo, f"/matches/{match_id}/")
    assert [each["id"] for each in bo.read("/matches/")["results"]] == [match_id]


@pytest.mark.parametrize(("button", "comes_back"), [("decline", True), ("mute", False)])
def test_a_stranger_has_one_line_at_home_to_decline_or_mute(ada, bo, outsider, button, comes_back):
    for person in (ada, *[outsider] * 12):
        match = invite(person)
    home = read(bo, "/")
    assert home.startswith("(2) ")
    assert "outsider invites you to 12 matches Decline Mute ada invites you to play Gazump" in home
    assert "outsider" not in home.partition("12 matches")[2]
    bo.browser.post("/invitations/answer/", {"name": "outsider", button: ""})
    assert [each["players"][0] for each in inbox(bo)] == ["ada"]
    assert outsider.match(match["id"])["declined"][1] == ("bo" if button == "decline" else None)
    invite(outsider)
    assert ("outsider invites" in read(bo, "/")) == comes_back
