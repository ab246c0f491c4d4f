import re

import pytest

from analytics.shared.registry import analytics_of
from games.models import Club
from tests.explorer.helpers import bids_in, review_all
from tests.figures.helpers import GAMES, analysed, table
from tests.pages import read, words
from tests.people import problem
from tests.records import season_of

pytestmark = pytest.mark.django_db


def spread(reader, query):
    page = reader.browser.get(f"/clubs/oak/cards/?{query}").text
    return words(re.search(r'<section class="spread-of-cards".*?</section>', page, re.DOTALL)[0])


def test_the_spread_is_of_strong_play_until_the_club_has_enough(club, ada):
    strong = ada.read("/games/gazump/figures/")["results"][0]["rows"]
    faces = " ".join(f"{row['card']} {row['win_rate']:.0%}" for row in strong)
    assert spread(ada, "game=gazump").startswith(faces)
    assert "from 4 strong bots" in spread(ada, "game=gazump")
    analysed(club, season_of("gazump", 35))
    own = " ".join(f"{row['card']} {row['win_rate']:.0%}" for row in table(ada, "cards", "gazump"))
    assert spread(ada, "game=gazump").startswith(own)
    assert "too few matches here" in spread(ada, "game=gazump&player=bo")


@pytest.mark.parametrize("game", GAMES)
def test_each_card_has_a_page_before_the_first_match(club, ada, game):
    browser = ada.browser
    for card in analytics_of(game).card_guide.cards:
        report = ada.read(f"/clubs/oak/cards/{card}/?game={game}")
        assert [fact["cases"] for fact in report["facts"]] == [0] * len(report["facts"]) != []
        assert report["figures"][0]["lesson"] in words(
            browser.get(f"/clubs/oak/cards/{card}/?game={game}").text
        )
    assert problem(ada.get(f"/clubs/oak/cards/13/?game={game}")) == (404, "not_found")


@pytest.mark.slow
def test_a_card_has_its_facts_its_users_and_its_great_moments(club, ada):
    records = analysed(club, season_of("jazzy_gops", 4, ("ada", "bo", "cy")))
    paths = {match.public_id: f"/matches/{match.public_id}/review/" for match in club.matches.all()}
    for path in paths.values():
        ada.get(path)
    review_all()
    report = ada.read("/clubs/oak/cards/k/?game=jazzy_gops")
    kings = [bid for record in records for bid in bids_in(record) if bid["card"] == "K"]
    as_a_bid = report["facts"][0]
    assert (as_a_bid["cases"], as_a_bid["value"]) == (
        len(kings),
        sum(b["took"] for b in kings) / len(kings),
    )
    assert (report["uses"], report["best_user"]) == ([], None)
    swings = [moment["swing"] for moment in report["moments"]]
    assert swings == sorted(swings, reverse=True) != []
    for moment in report["moments"]:
        before, after = ada.read(paths[moment["match"]])["events"][moment["n"] - 1 :][:2]
        rise = after["win_chance"][moment["seat"]] - before["win_chance"][moment["seat"]]
        assert (moment["swing"], "King" in moment["text"]) == (pytest.approx(rise, abs=0.001), True)
    assert report["moments"][0]["text"] in read(ada, "/clubs/oak/cards/K/", game="jazzy_gops")


def test_who_uses_a_card_best_goes_by_wins_beyond_the_hands_chances(club, ada):
    analysed(club, season_of("gazump", 40, ("ada", "bo")))
    report = ada.read("/clubs/oak/cards/12/?game=gazump")
    assert (len(report["uses"]), report["best_user"]) == (2, None)
    for use in report["uses"]:
        own = ada.read(f"/clubs/oak/explorer/?game=gazump&with=12&player={use['player']['id']}")
        assert use["cases"] == own["cases"]
        assert use["value"] == pytest.approx(own["win_rate"] - own["expected"])


@pytest.mark.parametrize(
    "path",
    [
        *("cards/?game=gazump", "cards/7/?game=gazump", "explorer/?game=jazzy_gops&prize=10"),
        *("leaderboard/?game=gazump", "compare/?game=gazump&first=ada&second=bo"),
    ],
)
def test_only_a_public_clubs_page_has_a_link_preview(club, ada, anonymous, path):
    analysed(club, season_of("gazump", 1, ("ada", "bo")))
    assert "og:" not in ada.browser.get(f"/clubs/oak/{path}").text
    Club.objects.update(visibility="public")
    page = anonymous.browser.get(f"/clubs/oak/{path}").text
    tags = dict(re.findall(r'property="og:(\w+)"\s+content="([^"]+)"', page))
    assert tags.keys() >= {"title", "description", "image"}
    assert tags["url"].endswith(path.replace("&", "&amp;"))
