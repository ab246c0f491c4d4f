"""Seating and standings, for 3 to 200 players."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import pytest

from games.rules.position import places
from games.tournaments.seating import cup, league, lookahead
from games.tournaments.standings import Allowance, Result, mean_points, points_by_place, standings

SIZES = [*range(3, 14), 17, 31, 64, 200]


def pairs(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


@pytest.mark.parametrize(
    ("players", "each", "size"), [(7, 3, 3), (9, 4, 3), (13, 6, 3), (13, 4, 4), (8, 7, 2)]
)
def test_everyone_meets_everyone_once_where_that_is_known_to_be_possible(players, each, size):
    for seed in range(15):
        met = pairs(league.draw_league(range(players), each, size, Random(seed)))
        assert (len(met), set(met.values())) == (players * (players - 1) // 2, {1})


@pytest.mark.parametrize("players", SIZES)
def test_a_league_gives_everyone_as_many_matches_and_spreads_their_meetings(players):
    rng = Random(players)
    size, wanted = min(rng.choice([2, 3, 3, 4, 6]), players), rng.randint(1, 8)
    each = league.whole_matches_each(players, wanted, size)
    assert all(players * fewer % size for fewer in range(wanted, each))
    tables = league.draw_league(range(players), each, size, Random(1))
    assert {len(set(table)) for table in tables} == {size}
    assert Counter(p for table in tables for p in table) == dict.fromkeys(range(players), each)
    met = pairs(tables)
    times = [met[frozenset(pair)] for pair in combinations(range(players), 2)]
    assert max(times) - min(times) <= 2
    assert tables == league.draw_league(range(players), each, size, Random(1))


@pytest.mark.parametrize("players", SIZES)
def test_a_cup_seats_everyone_evenly_and_shares_out_sitting_out(players):
    rng = Random(players)
    for seats in (range(3, 4), range(2, rng.randint(3, 9))):
        met, sat_out = Counter(), Counter()
        for _ in range(4):
            turns = {player: (sat_out[player],) for player in range(players)}
            seated = cup.seat_round(rng.sample(range(players), players), seats, met, turns, rng)
            sizes = [len(table) for table in seated.tables]
            assert sorted(sum(seated.tables, seated.sitting_out)) == list(range(players))
            assert set(sizes) <= set(seats)
            assert max(sizes) - min(sizes) <= 1
            assert len(seated.sitting_out) == (players % seats[0] if len(seats) == 1 else 0)
            met += pairs(seated.tables)
            sat_out.update(seated.sitting_out)
            assert max(sat_out.values(), default=0) <= 1 + min(sat_out[p] for p in range(players))
        assert players < 8 * seats[-1] or max(met.values()) == 1


@pytest.mark.parametrize(
    ("players", "seats", "rounds"),
    [
        *((n, range(2, 3), n - 1 + n % 2) for n in (5, 6, 7, 8, 12, 20)),
        *((n, range(3, 4), rounds) for n, rounds in ((9, 4), (11, 5), (12, 4), (15, 7))),
        *((n, range(2, 5), rounds) for n, rounds in ((14, 4), (16, 5), (20, 5))),
    ],
)
def test_a_cup_that_can_be_free_of_repeats_is(players, seats, rounds):
    for rng in map(Random, range(12 if players < 10 else 1)):
        met, sat_out, plan = Counter(), Counter(), []
        for left in range(rounds, 0, -1):
            standing = rng.sample(range(players), players)
            turns = {player: (sat_out[player],) for player in standing}
            seated, plan = lookahead.seat_with_plan(standing, seats, met, turns, left, plan, rng)
            assert sorted(sum(seated.tables, seated.sitting_out)) == list(range(players))
            met += pairs(seated.tables)
            sat_out.update(seated.sitting_out)
        assert max([*met.values(), *sat_out.values()]) == 1


def test_a_plan_for_other_players_is_not_followed():
    turns = dict.fromkeys(range(4), (0,))
    met = pairs([[0, 1], [2, 3], [0, 2], [1, 3], [0, 3]])
    kept = [[[0, 9], [1, 2]]]
    seated, _ = lookahead.seat_with_plan(range(4), range(2, 3), met, turns, 1, kept, Random(1))
    assert seated.tables == [[0, 3], [1, 2]]


def test_a_round_has_as_few_repeats_as_any_seating_could():
    rng, turns = Random(1), dict.fromkeys(range(6), (0,))
    for _ in range(30):
        met = pairs(rng.sample(range(6), 3) for _ in range(5))
        seated = cup.seat_round(range(6), range(3, 4), met, turns, rng)
        ways = ([order[:3], order[3:]] for order in permutations(range(6)))
        assert sum(met[pair] for pair in pairs(seated.tables)) == min(
            sum(met[pair] for pair in pairs(way)) for way in ways
        )


def test_with_no_repeat_to_avoid_players_sit_by_their_standing():
    standing = [8, 1, 5, 3, 0, 2, 7, 6, 4]
    met = pairs([[8, 3, 7]])
    seated = cup.seat_round(standing, range(3, 4), met, dict.fromkeys(standing, (0,)), Random(1))
    assert seated.tables == [[8, 1, 5], [3, 0, 2], [7, 6, 4]]


def test_those_who_are_owed_matches_are_regrouped_into_as_many_tables_as_can_be():
    tables = league.regroup({1: 3, 2: 2, 3: 2, 4: 1, 5: 1, 6: 1}, 3, Counter(), Random(1))
    assert [len(set(table)) for table in tables] == [3, 3, 3]


def test_the_default_points_have_one_mean_at_any_table():
    assert {mean_points(None, size) for size in range(2, 9)} == {3}
    assert points_by_place((5, 3, 1), 4) == [5, 3, 1, 0]


@pytest.mark.parametrize("players", SIZES)
def test_standings_share_out_every_point_whatever_the_order_of_results(players):
    rng, scale = Random(players), [None, (5, 3, 1), (1.5,)][players % 3]
    tables = [rng.sample(range(players), rng.randint(2, min(players, 8))) for _ in range(players)]
    results = [
        Result(None, dict(zip(t, places([rng.randint(1, 4) for _ in t]), strict=True)))
        for t in tables
    ]
    rows = standings(range(players), results, [Allowance(None, 0, 3)], scale)
    offered = sum(sum(points_by_place(scale, len(table))) for table in tables)
    assert sum(row.points for row in rows) == offered + mean_points(scale, 3)
    assert [row.rank for row in rows] == places([(-r.points, -r.wins, -r.opposition) for r in rows])
    again = standings(range(players), results[::-1], [Allowance(None, 0, 3)], scale)
    assert [(row.player, row.rank) for row in again] == [(row.player, row.rank) for row in rows]


def test_level_players_share_the_mean_of_their_places_and_a_final_outranks_points():
    results = [Result(1, {1: 1, 2: 2, 3: 2, 4: 4}), Result(2, {1: 2, 4: 1}, is_final=True)]
    rows = standings([], results, [], (10, 3, 2))
    assert [(row.player, row.points) for row in rows] == [
        (4, 10),
        (1, 13),
        (2, Fraction(5, 2)),
        (3, Fraction(5, 2)),
    ]
