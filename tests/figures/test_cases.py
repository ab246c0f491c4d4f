"""Every count of every figure leads to its cases."""

import html
import re

import pytest

from analytics.figures.selectors.cases import with_links
from analytics.figures.selectors.totals import totals
from analytics.scopes.selectors import Scope
from analytics.shared.registry import analytics_of
from tests.explorer.helpers import all_cases, review_all
from tests.figures.helpers import GAMES, analysed
from tests.pages import words
from tests.people import problem
from tests.records import season_of

pytestmark = pytest.mark.django_db


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_each_count_has_as_many_cases(club, ada, game):
    analysed(club, season_of(game, 3))
    review_all()
    scope, analytics = Scope(club, game), analytics_of(game)
    for figure in (*analytics.figures(totals(scope)), *analytics.habits(totals(scope))):
        linked = list(zip(figure.rows, with_links(figure, scope).links, strict=True))
        assert any(links for _, links in linked), figure.key
        for row, links in linked[:: len(linked) // 14 or 1]:
            for column in links:
                cell = {"row": figure.row_name(row), "column": column}
                found = all_cases(ada, game, f"figures/{figure.key}", **cell)
                # A double is two cards played, in one case.
                is_doubled = (figure.key, column) == ("pick-ups", "played")
                assert row[column] / (1 + is_doubled) <= len(found) <= row[column], cell


def test_a_count_on_the_page_leads_to_its_cases_and_those_to_their_positions(club, ada):
    records = analysed(club, season_of("jazzy_gops", 2, ("ada", "bo", "cy")))
    browser = ada.browser
    page = browser.get("/clubs/oak/cards/?game=jazzy_gops&player=bo").text
    link = html.unescape(re.search(r'href="([^"]*figures/cards/cases/[^"]*row=K[^"]*)"', page)[1])
    listed = browser.get(link).text
    assert "Bid: King, bo’s only · Times bid: 2" in words(listed)
    positions = re.findall(r'href="(/matches/\w+/review/\?at=(\d+)&amp;story=(\d))"', listed)
    for record, (address, n, seat) in zip(records[::-1], positions, strict=True):
        event = record["events"][int(n)]
        assert (event["card"], record["players"][int(seat)]) == ("K", "bo")
        assert "a King" in words(browser.get(html.unescape(address)).text)


@pytest.mark.parametrize("cell", ["cards/cases/?row=13", "cards/cases/?row=7&column=win_rate"])
def test_a_cell_that_is_not_there_is_not_found(club, ada, cell):
    assert problem(ada.get(f"/clubs/oak/figures/{cell}&game=gazump")) == (404, "not_found")
