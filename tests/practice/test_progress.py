"""Which bots a player has beaten, and their accuracy over time."""

import pytest

from games.models import Match
from tests.daily.helpers import review_all
from tests.pages import read
from tests.people import against_bots, play_to_the_end
from tests.records import ONE_DEAL, simulated, store

pytestmark = pytest.mark.django_db


def one_tap(person, **more):
    reply = person.browser.post("/play/bot/", {"game": "gazump", **more})
    return person.match(reply.url.split("/")[2])


def test_one_tap_seats_the_weakest_bot_and_moves_up_with_each_win(ada):
    for bot in ("bot:random", "bot:medium"):
        has_won = False
        while not has_won:
            match = one_tap(ada)
            assert set(match["players"]) == {"ada", bot}
            has_won = play_to_the_end(match["id"], [ada] * 2)["result"]["ranks"][match["seat"]] == 1
    progress = ada.read("/me/progress/?game=gazump")
    assert progress["bot_wins"] == {"bot:random": 1, "bot:medium": 1, "bot:strong": 0}
    assert progress["next_bot"] == "bot:strong"
    assert ada.read("/me/progress/?game=jazzy_gops")["next_bot"] == "bot:random"
    assert "Medium bot ✓ beaten once" in read(ada, "/practice/")


def test_a_player_can_pick_their_bot(ada):
    assert "bot:random" in one_tap(ada)["players"]
    assert "bot:strong" in one_tap(ada, bot="bot:strong")["players"]
    ada.browser.post("/play/bot/", {"game": "gazump", "bot": "bo"})
    assert Match.objects.count() == 2


@pytest.mark.slow
def test_accuracy_over_time_has_practice_and_is_on_ones_own_page_alone(club, ada, bo):
    store(club, [simulated("jazzy_gops", ["ada", "bo", "cy"], finished_at="2024-01-01T00:00Z")])
    practice = against_bots(ada, "jazzy_gops", 2, options=ONE_DEAL)
    seat = play_to_the_end(practice, [ada] * 3)["seat"]
    review_all()
    progress = ada.read("/me/progress/?game=jazzy_gops")
    rated, with_bots = progress["history"]
    assert (rated["with_bots"], with_bots["match"]) == (False, practice)
    story = ada.read(f"/matches/{practice}/review/")["stories"][seat]
    assert with_bots["accuracy"] == pytest.approx(story["accuracy"], abs=0.11)
    career = ada.read("/clubs/oak/players/ada/?game=jazzy_gops")
    assert progress["accuracy"] == with_bots["trend"] == career["skill"]["accuracy"]
    own, others = (each.browser.get("/clubs/oak/players/ada/").text for each in (ada, bo))
    assert (practice in own, practice in others) == (True, False)
