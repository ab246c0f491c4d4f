import pytest

from games.jazzy_gops.cards import scored, worth


@pytest.mark.parametrize(
    ("pile", "joker_copies", "values"),
    [
        (["A", "10", "Q"], None, [1, 10, 0]),
        (["J", "K"], None, [0, 0]),
        (["J", "K", "4", "9"], None, [4, 9, 4, 9]),
        (["J", "Q", "9"], None, [0, 0, 9]),
        (["JOKER", "K"], "7", [7, 7]),
        (["JOKER", "3", "8"], "K", [8, 3, 8]),
        (["JOKER", "J", "5"], None, [0, 5, 5]),
    ],
)
def test_what_the_cards_of_a_pile_are_worth(pile, joker_copies, values):
    assert worth(pile, joker_copies) == values


@pytest.mark.parametrize(
    ("points", "own", "tied"),
    [
        ([30, 20, 5], [30, 0, 5], [30, 0, 5]),
        ([20, 20, 5], [0, 0, 5], [0, 0, 20]),
        ([5, 40, 5], [0, 40, 0], [0, 5, 0]),
        ([9, 9, 9], [0, 0, 0], [0, 0, 0]),
    ],
)
def test_the_most_and_the_fewest_points_score(points, own, tied):
    assert (scored(points, "own"), scored(points, "tied")) == (own, tied)
