"""Until they have finished, or the day is over, nothing tells a reader of the day's deal."""

import pytest

from games.daily.services import start_on
from games.models import Club, DailyDeal
from tests.daily.helpers import play, play_on, review_all, start
from tests.people import follow, ok, problem

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "club", "quick_bots")]

OF_A_MATCH = ("", "events/", "record/", "review/")


def archive(person):
    return b"".join(person.get("/clubs/oak/archive/").streaming_content).decode()


def test_anothers_match_opens_only_once_ones_own_is_finished(ada, bo, outsider, anonymous):
    Club.objects.update(visibility="public")
    theirs, own = play(bo)["id"], play_on(ada, start(ada), most=5)
    for reader in (ada, outsider, anonymous):
        for part in OF_A_MATCH:
            assert problem(reader.get(f"/matches/{theirs}/{part}")) == (403, "play_it_first")
        for part in ("", "story/", "review/", "review/3/"):
            assert reader.browser.get(f"/matches/{theirs}/{part}").status_code == 403
    for action in ("rematch", "resign", "join", "decline"):
        assert problem(ada.act(theirs, action)) == (403, "play_it_first")
    play_on(ada, own)
    assert ada.match(theirs)["status"] == "finished"
    assert outsider.get(f"/matches/{theirs}/").status_code == 403


def test_yesterdays_try_opens_none_of_todays(ada, bo, time):
    play(ada)
    time.passes(days=1)
    assert problem(ada.get(f"/matches/{play(bo)['id']}/")) == (403, "play_it_first")


@pytest.mark.slow
@pytest.mark.about_the_database
def test_no_list_archive_feed_figure_or_puzzle_has_it_until_the_day_is_over(
    ada, bo, operator, time
):
    theirs = play(bo, pick=0)["id"]
    review_all()
    assert bo.read("/me/practice/")["own_waiting"]
    paths = ["/matches/?club=oak", "/matches/?club=oak&player=bo", "/me/feed/", "/me/news/"]
    paths += [
        "/clubs/oak/changes/",
        "/clubs/oak/explorer/cases/?game=jazzy_gops",
        "/clubs/oak/log/",
    ]
    told = [str(ada.read(path)) for path in paths] + [archive(ada), ada.post("/me/practice/").text]
    told += [ada.browser.get(path).text for path in ("/", "/clubs/oak/", "/clubs/oak/matches/")]
    told += map(bytes.decode, ada.get("/clubs/oak/moves.csv?game=jazzy_gops").streaming_content)
    assert [each for each in told if theirs in each] == []
    assert ada.read("/clubs/oak/explorer/?game=jazzy_gops")["cases"] == 0
    assert "JOKER" not in operator.get("/admin/games/matchevent/").text

    time.passes(days=1)
    assert theirs in archive(ada)
    assert [each["match"] for each in follow(ada, "/clubs/oak/changes/")] == [theirs]
    assert ada.match(theirs)["status"] == "finished"
    assert "JOKER" in operator.get("/admin/games/matchevent/").text


def test_the_changes_keep_step_with_the_archive(ada, bo, time):
    voided, late = play(ada), start(bo)
    ok(ada.post(f"/matches/{voided['id']}/void/", {"reason": "A test"}))
    for count, step in enumerate((lambda: time.passes(days=1), lambda: play_on(bo, late))):
        assert len(follow(ada, "/clubs/oak/changes/")) == len(archive(ada).splitlines()) == count
        step()
    assert len(follow(ada, "/clubs/oak/changes/")) == len(archive(ada).splitlines()) == 2


def test_a_guests_try_goes_with_them_in_a_merge_and_gives_nobody_a_second(club, ada, bo, cy):
    play_on(bo, start(bo), most=2)
    theirs = start_on(DailyDeal.objects.get(), club.guests.create(username="Zed", is_active=False))
    merge = "/clubs/oak/guests/Zed/merge/"
    assert problem(ada.post(merge, {"into": "bo"})) == (409, "cannot_merge")
    ok(ada.post(merge, {"into": "cy"}))
    assert start(cy)["id"] == theirs.public_id
