"""The operator chooses the clubs on the front page."""

import pytest

from games.models import Club
from games.site.services.setup import set_up_path
from tests.pages import read
from tests.people import PASSWORD, ok, problem

pytestmark = pytest.mark.django_db


def test_a_public_club_shows_only_while_the_operator_lists_it(ada, bo, anonymous, operator):
    def is_shown():
        (shown,) = {
            *("Buy pills" in read(reader, "/") for reader in (bo, anonymous)),
            bool(anonymous.read("/front-page/")["results"]),
        }
        return shown

    club = {"slug": "pills", "name": "Buy pills", "visibility": "public", "is_listed": True}
    ok(ada.post("/clubs/", club))
    assert problem(ada.put("/front-page/pills/", None)) == (403, "not_allowed")
    assert not is_shown()
    assert "Show Buy pills" in operator.get("/operator/").text
    operator.post("/operator/front-page/pills/", {"show": ""})
    assert is_shown()
    operator.delete("/api/v1/front-page/pills/")
    assert not is_shown()
    ok(operator.put("/api/v1/front-page/pills/"))
    Club.objects.update(visibility="private")
    assert not is_shown()
    assert problem(operator.put("/api/v1/front-page/pills/")) == (404, "not_found")


def test_the_club_that_the_operator_sets_up_shows_if_it_is_public(client, anonymous):
    form = {"username": "ada", "password": PASSWORD, "name": "Oak Street", "time_zone": "UTC"}
    client.post(set_up_path(), {**form, "visibility": "public"})
    assert "Oak Street" in read(anonymous, "/")
