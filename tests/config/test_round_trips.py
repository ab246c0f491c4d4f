import gzip
import json

import pytest

from games.web.helpers import STALE_MOVE
from tests.people import start_match

pytestmark = pytest.mark.django_db

ROLL = {"turn": 0, "type": "roll"}


@pytest.fixture
def turn(ada, bo):
    match_id, (first, _) = start_match("gazump", [ada, bo])
    return first, f"/matches/{match_id}/"


def press(person, path, move, **headers):
    return person.browser.post(f"{path}move/", {"move": json.dumps(move)}, headers=headers)


def test_a_button_that_leads_back_to_its_page_is_answered_with_that_page(turn):
    first, path = turn
    reply = press(first, path, ROLL, cardclub_page=path)
    assert (reply.status_code, reply.headers["Content-Location"]) == (200, path)
    assert "You rolled" in reply.text
    assert "no-store" in reply.headers["Cache-Control"]


def test_a_refusal_is_shown_on_that_page_and_not_again(turn):
    first, path = turn
    browser, wrong = first.browser, {"turn": 7, "type": "roll"}
    form, headers = {"move": json.dumps(wrong)}, {"Cardclub-Page": path}
    assert STALE_MOVE in browser.post(f"{path}move/", form, headers=headers).text
    assert STALE_MOVE not in browser.get(path).text


@pytest.mark.parametrize("headers", [{}, {"cardclub_page": "/account/"}])
def test_any_other_redirect_stays_one(turn, headers):
    first, path = turn
    assert press(first, path, ROLL, **headers).url == path


def test_pages_are_compressed_and_the_api_is_not(turn):
    first, path = turn
    page, api = (
        first.browser.get(each, headers={"Accept-Encoding": "gzip"})
        for each in (path, f"/api/v1{path}")
    )
    assert b"Roll the dice" in gzip.decompress(page.content)
    assert json.loads(api.content)["status"] == "active"
