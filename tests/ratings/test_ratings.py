import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.ratings.rater import Rater, Rating
from analytics.ratings.selectors.leaderboards import ranks_of
from analytics.shared.registry import analytics_of
from bench.ratings import STAR, club_with_a_star, equal_clubs_with_a_leader
from games.rules.position import places
from tests.figures.helpers import GAMES, analysed
from tests.records import season_of, simulated

RATERS = st.sampled_from([Rater(analytics_of(game).skill_spread) for game in GAMES])
RANKS = st.lists(st.integers(0, 7), min_size=2, max_size=8).map(places)
RATINGS = st.builds(Rating, st.floats(1000, 2000), st.floats(5, 120))


@given(RATERS, RANKS, RATINGS)
def test_among_equals_a_better_place_gains_more_and_a_tie_gains_the_same(rater, ranks, rating):
    after = rater.rate([rating] * len(ranks), ranks)
    for rank, own in zip(ranks, after, strict=True):
        for other_rank, other in zip(ranks, after, strict=True):
            if rank == other_rank:
                assert own == pytest.approx(other)
            elif rank < other_rank:
                assert own.mu > other.mu


@given(RATERS, RANKS, st.data())
def test_seat_order_is_irrelevant(rater, ranks, data):
    before = [data.draw(RATINGS) for _ in ranks]
    order = data.draw(st.permutations(range(len(ranks))))
    after = rater.rate(before, ranks)
    reseated = rater.rate([before[seat] for seat in order], [ranks[seat] for seat in order])
    for seat, rating in zip(order, reseated, strict=True):
        assert rating == pytest.approx(after[seat])


@given(RATERS)
def test_a_draw_lifts_the_underdog_and_playing_narrows_the_margin(rater):
    sigma = rater.newcomer.sigma
    underdog, favourite = rater.rate([Rating(1400, sigma), Rating(1600, sigma)], [1, 1])
    assert 1400 < underdog.mu < favourite.mu < 1600
    assert underdog.sigma < sigma


@pytest.mark.parametrize("game", GAMES)
def test_clubs_of_equal_players_show_no_clear_leader(game):
    assert equal_clubs_with_a_leader(game, clubs=20, matches=100, pool_size=40) == 0


@pytest.mark.slow
def test_a_strong_bot_among_random_ones_comes_top():
    assert club_with_a_star(seed=0, matches=25)[0] == STAR


@pytest.mark.django_db
def test_one_eight_player_win_crowns_nobody(club, ada):
    analysed(club, [simulated("gazump", list("abcdefgh"))])
    board = ada.read("/clubs/oak/leaderboard/?game=gazump")
    first, *_, last = rows = board["results"]
    assert board["clear_leader"] is None
    assert all(row["provisional"] and not row["clear_of_next"] for row in rows)
    assert first["interval"][0] < last["rating"] < first["rating"] < 1520
    assert "No clear leader" in ada.browser.get("/clubs/oak/leaderboard/").text


@pytest.mark.django_db
def test_a_player_who_always_wins_becomes_the_clear_leader(club, ada):
    records = season_of("jazzy_gops", 30, names=("ada", "bo", "cy"))
    for record in records:
        losers = [seat for seat, name in enumerate(record["players"]) if name != "bo"]
        record["events"] = [{"type": "resign", "seat": seat} for seat in losers]
    analysed(club, records)
    board = ada.read("/clubs/oak/leaderboard/?game=jazzy_gops")
    assert board["clear_leader"] == "bo"
    assert [(row["rank"], row["clear_of_next"]) for row in board["results"]] == [
        (1, True),
        (2, False),
        (2, False),
    ]
    assert "<bdi>bo</bdi> leads" in ada.browser.get("/clubs/oak/leaderboard/").text


def test_ratings_share_a_rank_only_if_every_page_shows_them_alike():
    ratings = {1: 1543.54, 2: 1543.46, 3: 1500.01, 4: 1499.99}
    assert list(ranks_of(ratings).values()) == [1, 2, 3, 3]
