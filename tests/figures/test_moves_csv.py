import csv
import io
from collections import Counter
from datetime import date

import pytest

from games.clubs.services.seasons import set_season
from games.lib import rate_limits
from games.matches.services.voiding import set_void_reason
from games.models import Club, Match
from games.rules.record import verdict
from tests.figures.helpers import GAMES, analysed, table
from tests.people import play_to_the_end, problem, start_match
from tests.records import season_of, simulated, store

pytestmark = pytest.mark.django_db


def moves(reader, game, query=""):
    reply = reader.get(f"/clubs/oak/moves.csv?game={game}&{query}")
    assert reply.streaming
    return list(csv.DictReader(io.StringIO(b"".join(reply.streaming_content).decode())))


@pytest.mark.parametrize("game", GAMES)
def test_it_has_a_row_for_each_move_of_the_game(club, ada, game):
    records = season_of(game, 60)
    store(club, [*records, *season_of(next(other for other in GAMES if other != game), 2)])
    ids = club.matches.filter(game=game).order_by("finished_at").values_list("public_id")
    expected = [
        [match_id, str(n), each["players"][seat], event["type"], str(ranks[seat])]
        for (match_id,), each in zip(ids, records, strict=True)
        if (ranks := verdict(each)["ranks"])
        for n, event in enumerate(each["events"])
        if (seat := event.get("seat")) is not None
    ]
    keys = ("match", "n", "player", "type", "rank")
    assert [[row[key] for key in keys] for row in moves(ada, game)] == expected


def test_its_facts_and_filters_agree_with_the_figures(club, ada):
    set_season(ada.player, "oak", "One", date(2024, 1, 1), date(2024, 1, 15))
    analysed(club, season_of("jazzy_gops", 20) + season_of("gazump", 20))
    for query in ("", "season=One&player=bo&players=3"):
        bids = moves(ada, "jazzy_gops", query)
        cards = table(ada, "cards", "jazzy_gops", query=query)
        assert Counter(row["card"] for row in bids) == {row["card"]: row["bids"] for row in cards}
        assert sum(int(row["took"]) for row in bids) == sum(row["taken"] for row in cards)
        assert all(row["card"] in row["hand"].split() for row in bids)
        turns = moves(ada, "gazump", query)
        dice = ada.read(f"/clubs/oak/figures/dice/?game=gazump&{query}")["rows"]
        rolled = Counter(int(row["total"]) for row in turns if row["type"] == "roll")
        assert rolled == +Counter({row["total"]: row["rolled"] for row in dice})
        plays = [row for row in turns if row["type"] == "play"]
        assert all(set(row["cards"].split()) <= set(row["hand"].split()) for row in plays)


def test_only_matches_that_count_are_in_it_and_a_name_stays_text(club, ada, bo, cy):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy], club="oak")
    ada.move(match_id, ada.match(match_id)["legal_moves"][0])
    play_to_the_end(*start_match("gazump", [ada, bo], club="oak", rated=False))
    store(
        club,
        [simulated("gazump", ["ada", "bot:random"]), simulated("gazump", ["bo", "cy"], id="v")],
    )
    set_void_reason(ada.player, Match.objects.get(record_id="v").public_id, "A test")
    assert moves(ada, "gazump") == moves(ada, "jazzy_gops") == []

    store(club, [simulated("gazump", ["ada", "=1+1"])])
    assert {row["player"] for row in moves(ada, "gazump")} == {"ada", "'=1+1"}


def test_a_bid_that_was_never_shown_took_neither_yes_nor_no(club, ada):
    whole = simulated("jazzy_gops", ["ada", "bo", "cy"])
    leaving = [{"type": "resign", "seat": seat} for seat in (0, 1)]
    store(club, [whole | {"events": whole["events"][:5] + leaving}])
    assert sorted(row["took"] for row in moves(ada, "jazzy_gops")) == ["", "0", "0", "1"]


def test_anyone_may_download_a_public_clubs_within_the_limit(club, anonymous, settings):
    settings.RATE_LIMITS = True
    Club.objects.update(visibility="public")
    for _ in range(rate_limits.DOWNLOADS.most):
        assert moves(anonymous, "gazump") == []
    assert problem(anonymous.get("/clubs/oak/moves.csv?game=gazump")) == (429, "too_fast")
