"""A club's front page, against a naive count over the records."""

import re
from datetime import timedelta
from itertools import count, groupby

import pytest

from analytics.analyses.catch_up import catch_up_fully
from games.matches.services.voiding import set_void_reason
from games.models import Match
from games.rules.position import Position
from games.rules.record import Record, replay, verdict
from tests.figures.helpers import GAMES, analysed, table
from tests.pages import markup, read
from tests.people import ok, start_match
from tests.records import NEW_YEAR, record, season_of, simulated

pytestmark = pytest.mark.django_db


def highlights(reader, game="gazump"):
    return reader.read(f"/clubs/oak/highlights/?game={game}")


def records_of(reader, game="gazump"):
    return {each["kind"]: each for each in highlights(reader, game)["records"]}


def results(*winners_first, scores=None):
    """Played with real cards, a day apart."""
    days = (NEW_YEAR + timedelta(days=day) for day in count())
    result = {"ranks": [1, 2], "scores": scores}
    return [
        record("gazump", names.split(), [], finished_at=day.isoformat(), table_result=result)
        for names, day in zip(winners_first, days, strict=False)
    ]


def deficits(raw):
    parsed, winner = Record.parse(raw), verdict(raw)["ranks"].index(1)
    opening = Position.opening(parsed.game, len(parsed.players), parsed.options)
    for step in replay(opening, raw["events"]):
        for score in (scores := step.after.scores):
            yield scores[winner] - score if raw["game"] == "gazump" else score - scores[winner]


@pytest.mark.parametrize("game", GAMES)
def test_each_record_is_the_best_and_the_latest_of_its_kind_and_links_to_its_match(club, ada, game):
    names = ["ada", "bo", "cy"]
    played = [
        simulated(game, names, n, {}, id=f"m{n}", finished_at=f"2024-01-{n + 1:02}T20:00Z")
        for n in range(20)
    ]
    analysed(club, played)
    winners = [names[verdict(each)["ranks"].index(1)] for each in played]
    runs = [list(run) for _, run in groupby(range(20), winners.__getitem__)]
    scores = [sorted(verdict(each)["scores"], reverse=game != "gazump") for each in played]
    margin, closest = min((abs(each[0] - each[1]), -n) for n, each in enumerate(scores))
    expected = {
        "longest_streak": max((len(run), run[-1]) for run in runs),
        "biggest_comeback": max((max(deficits(each)), n) for n, each in enumerate(played)),
        "closest_finish": (margin, -closest),
    }
    page, found = ada.browser.get("/clubs/oak/").text, records_of(ada, game)
    for kind, (size, n) in expected.items():
        match_id = Match.objects.get(record_id=f"m{n}").public_id
        assert (found[kind]["size"], found[kind]["match"]) == (size, match_id)
        assert found[kind]["player"]["username"] == winners[n]
        assert f'href="/matches/{match_id}/"' in page


def test_a_streak_follows_repairs_and_ignores_other_peoples_matches(club, ada):
    analysed(club, results("ada bo", "cy bo", "ada cy", "bo ada", "ada bo", "ada cy"))
    assert records_of(ada)["longest_streak"]["size"] == 2
    set_void_reason(ada.player, club.matches.order_by("finished_at")[3].public_id, "A test")
    catch_up_fully()
    assert "ada won 4 in a row" in read(ada, "/clubs/oak/")
    assert set(records_of(ada)) == {"longest_streak"}


def test_a_win_by_resignation_sets_no_record_and_a_result_with_scores_does(club, ada, bo):
    ada.act(start_match("gazump", [ada, bo], club="oak")[0], "resign")
    catch_up_fully()
    assert records_of(ada) == {}
    analysed(club, results("cy ada", scores=[0, 2]))
    assert "cy won by 2 cards" in read(ada, "/clubs/oak/")


@pytest.mark.parametrize(
    ("ranks", "scores"), [([1, 1], [0, 4]), ([1, 2], [5, 1]), ([1, 2], [0, 0])]
)
def test_scores_that_show_no_lead_are_no_close_finish(club, ada, ranks, scores):
    result = {"ranks": ranks, "scores": scores}
    analysed(club, [record("gazump", ["ada", "bo"], [], table_result=result)])
    assert records_of(ada) == {}


def test_a_run_of_three_is_form_and_one_from_long_ago_is_not(club, ada):
    analysed(club, results("bo ada", "bo ada", *["ada bo"] * 3))
    assert [each["player"]["username"] for each in highlights(ada)["in_form"]] == ["ada"]
    analysed(club, [simulated("gazump", ["cy", "di"], finished_at="2025-01-01T00:00Z")])
    assert highlights(ada)["in_form"] == []


def test_form_goes_by_a_players_last_five(club, ada):
    analysed(club, results(*["bo ada"] * 6, *["ada bo"] * 4, "cy di", "cy di"))
    (form,) = highlights(ada)["in_form"]
    assert (form["player"]["username"], form["wins"], form["played"]) == ("ada", 4, 5)
    assert [point["place"] for point in form["history"]] == [2, 1, 1, 1, 1]
    assert "In form ada won 4 of 5" in read(ada, "/clubs/oak/")


def test_the_front_page_has_the_leaders_and_what_each_result_did_to_the_ratings(club, ada):
    analysed(club, season_of("gazump", 3) + season_of("jazzy_gops", 2))
    page = read(ada, "/clubs/oak/")
    for game, title in zip(GAMES, ("Gazump", "Jazzy Gops"), strict=True):
        first = table(ada, "leaderboard", game)[0]
        assert f"{title} leaders 1 {first['player']} {first['rating']:.0f}" in page
        for point in ada.read(f"/clubs/oak/players/bo/?game={game}")["history"]:
            assert f"bo{' won' * (point['place'] == 1)} {point['gain']:+d}" in page
    assert "too early to tell" in page


def test_an_empty_club_says_what_to_do_and_what_waits_for_the_reader(club, ada, bo, cy):
    assert "No results yet" in read(ada, "/clubs/oak/")
    ok(ada.post("/matches/", {"game": "gazump", "club": "oak", "players": ["ada", "bo"]}))
    ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "cy"]}))
    waits = ["Waiting for you" in read(each, "/clubs/oak/") for each in (ada, bo, cy)]
    assert waits == [False, True, False]


def test_a_long_leaderboard_comes_in_pages_with_the_readers_line_on_each(club, ada, monkeypatch):
    monkeypatch.setattr("analytics.ratings.views.PLAYERS_A_PAGE", 2)
    analysed(club, season_of("gazump", 12))
    everyone = [(str(row["rank"]), row["player"]) for row in table(ada, "leaderboard", "gazump")]
    for number in (1, 2, 3):
        text = markup(ada.browser.get(f"/clubs/oak/leaderboard/?page={number}").text)
        shown = re.findall(r'<td>(\d+)</td><th scope="row" class="name"><a .*?<bdi>(\w+)', text)
        on_page = everyone[2 * number - 2 : 2 * number]
        assert shown == [line for line in everyone if line in on_page or line[1] == "ada"]
        assert ('rel="next"' in text) == (number < 3)
