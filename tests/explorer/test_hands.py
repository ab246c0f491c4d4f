import pytest

from analytics.gazump import hands
from analytics.gazump.explorer import HandQuestion
from analytics.gazump.lessons import STRONG_PLAY
from games.gazump.turns import CARDS
from tests.explorer.helpers import all_cases, ask, hands_in
from tests.figures.helpers import analysed
from tests.pages import read
from tests.records import season_of, simulated


def high_cards(hand):
    return sum(card > 10 for card in hand)


@pytest.mark.django_db
def test_its_counts_are_those_of_the_records(club, ada):
    dealt = [
        each for record in analysed(club, season_of("gazump", 30)) for each in hands_in(record)
    ]
    whole_hand = dealt[0]["hand"]
    questions = [
        ({}, lambda hand: True),
        ({"without": "11,12"}, lambda hand: not high_cards(hand)),
        ({"high_cards": 0}, lambda hand: not high_cards(hand)),
        ({"high_cards": 2}, lambda hand: high_cards(hand) >= 2),
        ({"with": "7, 7"}, lambda hand: hand.count(7) >= 2),
        ({"with": "1", "without": "2"}, lambda hand: 1 in hand and 2 not in hand),
        ({"with": ",".join(map(str, whole_hand))}, lambda hand: sorted(hand) == sorted(whole_hand)),
    ]
    for filters, fits in questions:
        answer, fitting = ask(ada, "gazump", **filters), [d for d in dealt if fits(d["hand"])]
        assert (answer["cases"], answer["won"]) == (len(fitting), sum(d["won"] for d in fitting))
        assert len(all_cases(ada, "gazump", **filters)) == len(fitting) > 0
        for row in answer["rows"]:
            assert row["cases"] == sum(each["players"] == row["players"] for each in fitting)
    assert answer["too_few"]
    assert answer["alike"]["cases"] == len(all_cases(ada, "gazump", **filters, alike="true")) > 1
    at_three = ask(ada, "gazump", players=3)
    assert at_three["cases"] == len(all_cases(ada, "gazump", players=3)) == at_three["won"] * 3


@pytest.mark.django_db
def test_a_match_that_ends_before_its_deal_has_no_hands(club, ada):
    analysed(
        club, [simulated("gazump", ["ada", "bo"]) | {"events": [{"type": "resign", "seat": 1}]}]
    )
    assert ask(ada, "gazump")["cases"] == 0
    assert ada.browser.get(f"{club.matches.get().get_absolute_url()}review/").status_code == 200


@pytest.mark.parametrize("players", range(2, 9))
def test_the_chances_agree_with_matches_between_the_real_bots(players):
    counts = STRONG_PLAY.simulation(players, {}).counts
    assert HandQuestion().chance(players) == pytest.approx(1 / players, abs=0.002)
    for card in CARDS:
        dealt, chance = counts[f"dealt:{card}"], HandQuestion((card,)).chance(players)
        error = (chance * (1 - chance) / dealt) ** 0.5
        assert counts[f"dealt_won:{card}"] / dealt == pytest.approx(chance, abs=3.5 * error)


def test_every_deal_is_one_of_the_hands():
    assert (len(hands.all_hands()), hands.frequencies().sum()) == (hands.COUNT, 12_271_512)


@pytest.mark.django_db
def test_a_club_with_no_matches_is_told_a_hands_chance(club, ada):
    chance = ask(ada, "gazump", without="11,12", players=2)["strong_chance"]
    page = read(ada, "/clubs/oak/explorer/", game="gazump", without="11,12", players=2)
    assert chance > 0.6
    assert f"At a table of 2, hands with no 11 or 12 win {chance:.0%} of the time" in page
    assert "has been dealt no such hand in a recorded match yet" in page
