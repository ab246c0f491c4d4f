import re
import sys
from contextlib import suppress
from unittest.mock import patch

import pytest

from analytics.analyses.catch_up import catch_up_fully
from analytics.models import Review
from analytics.reviews.services import reviews
from games.lib.leases import MAX_TRIES
from games.matches.selectors import story
from games.membership.services.account_deletion import erase_player
from games.models import Match
from tests.pages import read
from tests.people import ok, play_to_the_end, problem, start_match
from tests.records import ONE_DEAL, simulated, store

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.about_the_database]


def test_a_played_match_is_reviewed_once_and_unasked(ada, bo, cy):
    match_id, seated = start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL)
    assert problem(ada.get(f"/matches/{match_id}/review/")) == (409, "match_not_over")
    assert ada.browser.get(f"/matches/{match_id}/review/").status_code == 409
    end = play_to_the_end(match_id, seated)
    catch_up_fully()
    assert reviews.process_next_review()
    events = ada.read(f"/matches/{match_id}/review/")["events"]
    assert len(events) == end["last_event"] + 1
    assert events[-1]["win_chance"] == [rank == 1 for rank in end["result"]["ranks"]]
    assert not reviews.process_next_review()


def test_an_imported_match_is_reviewed_for_the_figures_and_kept_once_opened(club, ada, bo, cy):
    store(club, [simulated("jazzy_gops", ["ada", "bo", "cy"])])
    path = f"/matches/{Match.objects.get().public_id}/review/"
    catch_up_fully()
    assert reviews.process_next_review()
    skill = ada.read("/clubs/oak/players/ada/?game=jazzy_gops")["skill"]
    assert (skill["matches"], Review.objects.get().findings) == (1, None)
    assert ada.get(path).status_code == 202
    play_to_the_end(*start_match("jazzy_gops", [ada, bo, cy], options=ONE_DEAL))
    catch_up_fully()
    reviews.process_next_review()
    assert ada.get(path).status_code == 200
    assert ada.read("/clubs/oak/players/ada/?game=jazzy_gops")["skill"] == skill


def test_a_review_that_nobody_waits_for_comes_after_the_figures(club, ada, time):
    store(club, [simulated("gazump", ["ada", "bo"])])
    catch_up_fully()
    store(club, [simulated("gazump", ["ada", "bo", "cy"])])
    time.passes(minutes=1)
    assert not reviews.process_next_review()
    catch_up_fully()
    assert reviews.process_next_review()


def test_readers_share_one_telling_of_a_match_until_a_name_changes(club, ada, bo):
    store(club, [simulated("gazump", ["ada", "bo"])])
    path = f"{Match.objects.get().get_absolute_url()}review/?position&step=3&seat=0"
    with patch.object(story, "replay", wraps=story.replay) as replay:
        assert read(ada, path) == read(bo, path)
        assert replay.call_count == 1
    erase_player(bo.player)
    assert "bo" not in re.findall(r"\w+", read(ada, path))


def test_a_review_whose_worker_died_is_taken_up_again(club, ada, time, monkeypatch):
    store(club, [simulated("jazzy_gops", ["ada", "bo", "cy"])])
    path = f"/matches/{Match.objects.get().public_id}/review/"
    ada.get(path)
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "review", lambda *given, **named: sys.exit())
        with pytest.raises(SystemExit):
            reviews.process_next_review()
    assert not reviews.process_next_review()
    time.passes(seconds=10)
    assert reviews.process_next_review()

    catch_up_fully()
    monkeypatch.setattr(reviews, "REVIEW_VERSION", Review.objects.get().version + 1)
    assert reviews.process_next_review()
    assert Review.objects.get().version == reviews.REVIEW_VERSION


@pytest.mark.parametrize("error", [SystemExit, ZeroDivisionError])
def test_a_review_that_keeps_failing_says_so_and_holds_up_no_other(
    club, ada, time, monkeypatch, error
):
    store(club, [simulated("gazump", ["ada", "bo"], seed) for seed in (1, 2)])
    good, bad = Match.objects.order_by("pk")
    paths, real, tries = (
        [f"/matches/{m.public_id}/review/" for m in (good, bad)],
        reviews._work_out,
        [],
    )

    def work_out(wanted):
        if wanted.match == bad:
            tries.append(wanted)
            raise error
        real(wanted)

    assert [ada.get(path).status_code for path in paths] == [202, 202]
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "_work_out", work_out)
        for _ in range(MAX_TRIES + 2):
            with suppress(SystemExit):
                reviews.process_next_review()
            reviews.process_next_review()
            assert ada.get(paths[0]).status_code == 200
            time.passes(seconds=10)
    assert (len(tries), problem(ada.get(paths[1]))) == (MAX_TRIES, (409, "review_failed"))
    page = ada.browser.get(paths[1]).text
    assert reviews.FAILED in page
    assert 'id="pending"' not in page
    assert reviews.NOT_REVIEWED in ada.browser.get("/").text

    time.passes(hours=1)
    assert ada.get(paths[1]).status_code == 202
    reviews.process_next_review()
    assert ada.get(paths[1]).status_code == 200


def test_an_abandoned_match_has_no_review(ada):
    match_id = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", None]}))["id"]
    ok(ada.act(match_id, "cancel"))
    assert problem(ada.get(f"/matches/{match_id}/review/")) == (409, "no_review")


@pytest.mark.parametrize("seat", ["", 0, 1])
def test_a_seat_is_shown_only_what_it_saw(club, ada, seat):
    store(club, [simulated(game, ["ada", "bo", "cy"]) for game in ("gazump", "jazzy_gops")])
    gazump, jazzy = (
        f"{match.get_absolute_url()}review/?position&seat="
        for match in Match.objects.order_by("game")
    )
    assert ada.browser.get(f"{gazump}{seat}").text.count("card back") == (0 if seat == "" else 12)
    assert ("in order" in ada.browser.get(f"{jazzy}{seat}").text) == (seat == "")
    assert ada.browser.get(f"{jazzy}3").status_code == 400


def test_with_all_cards_face_up_you_sit_nearest_as_at_the_table(club, ada, bo):
    store(club, [simulated("gazump", ["ada", "bo"])])
    path = f"{Match.objects.get().get_absolute_url()}review/?position"
    boards = [each.browser.get(path).context["board"] for each in (ada, bo)]
    assert [board.seats[0].name for board in boards] == ["ada", "bo"]
