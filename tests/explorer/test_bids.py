from collections import Counter
from random import Random

import pytest

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from analytics.cases import selectors as case_lists
from analytics.jazzy_gops.cases import SITUATIONS
from analytics.jazzy_gops.explorer import BidQuestion
from analytics.models import Review, Tally
from analytics.shared.explorer import Tallied
from games.jazzy_gops.bots import strong
from games.rules.protocol import at_random
from games.rules.registry import get_game
from games.rules.simulation import simulate_record
from tests.explorer.helpers import all_cases, ask, bids_in, review_all
from tests.figures.helpers import analysed, table
from tests.history.helpers import after_work, upload
from tests.pages import read
from tests.people import ok, problem, start_match
from tests.records import NEW_YEAR, ONE_DEAL, as_lines, season_of, simulated

pytestmark = pytest.mark.django_db

NAMES = ["ada", "bo", "cy", "di"]


def long_matches(count):
    return [
        simulated("jazzy_gops", Random(n).sample(NAMES, 3), n, {"target": 60})
        | {"finished_at": f"2024-01-{n + 1:02}T20:00Z"}
        for n in range(count)
    ]


def counts_in(answer):
    keys = ("cases", "took_prize", "won")
    rows = {(r["move"]["card"], r["move"].get("ace")): r for r in answer["rows"]}
    return Counter({(*move, key): row[key] for move, row in rows.items() for key in keys})


def counts_of(bids):
    counts = Counter()
    for bid in bids:
        added = {"cases": 1, "took_prize": bid["took"], "won": bid["won"]}
        counts.update({(bid["card"], bid["ace"], key): n for key, n in added.items()})
    return counts


def test_its_counts_and_cases_are_those_of_an_independent_replay(club, ada):
    bids = [bid for each in analysed(club, long_matches(12))[::-1] for bid in bids_in(each)[::-1]]
    questions = [
        {},
        *({"prize": prize} for prize in ("JOKER", "A", "Q")),
        *({"standing": each, "prize": "10"} for each in ("leading", "between", "trailing")),
        *({"stage": each, "player": "di"} for each in ("early", "middle", "late")),
    ]
    for filters in questions:
        expected = [bid for bid in bids if filters.items() <= bid.items()]
        answer = ask(ada, **filters)
        assert (answer["cases"], counts_in(answer)) == (len(expected), counts_of(expected))
        listed = all_cases(ada, **filters, card="K", limit=7)
        kings = [(bid["n"], bid["player"]) for bid in expected if bid["card"] == "K"]
        assert [(case["n"], case["player"]) for case in listed] == kings
    row = next(each for each in ask(ada)["rows"] if each["move"].get("ace") == "high")
    assert len(all_cases(ada, **row["filters"], took_prize="true")) == row["took_prize"]
    assert len(all_cases(ada, **row["filters"], won="true")) == row["won"]


def test_it_is_narrowed_by_season_and_by_strength(club, ada):
    records = analysed(club, long_matches(6))
    ok(
        ada.post(
            "/clubs/oak/seasons/",
            {"name": "Week", "first_day": "2024-01-02", "last_day": "2024-01-03"},
        )
    )
    catch_up_fully()
    week = [bid for record in records[1:3] for bid in bids_in(record)]
    assert counts_in(ask(ada, season="Week")) == counts_of(week)
    assert len(all_cases(ada, season="Week", limit=200)) == len(week)
    best_first = [row["player"] for row in table(ada, "leaderboard", "jazzy_gops")]
    for strength, names in (("stronger", best_first[:2]), ("weaker", best_first[2:])):
        theirs = [bid for each in records for bid in bids_in(each) if bid["player"] in names]
        assert counts_in(ask(ada, strength=strength)) == counts_of(theirs)
        assert {case["player"] for case in all_cases(ada, strength=strength, card="2")} == {*names}
    assert ask(ada, strength="weaker", player=best_first[0])["cases"] == 0


def test_a_bid_that_the_server_made_at_random_is_no_case_but_a_planned_one_is(club, ada):
    record = simulated("jazzy_gops", NAMES[:3])
    for event, source in zip(record["events"][1:], ("timeout", "order", "forced"), strict=False):
        event["source"] = source
    analysed(club, [record])
    bids = bids_in(record)
    assert counts_in(ask(ada)) == counts_of(bids[1:])

    away = simulated("jazzy_gops", ["ed", "flo", "gus"])
    away["events"].insert(4, {"type": "away", "seat": 0})
    analysed(club, [away])
    assert ask(ada, player="ed")["cases"] == 1


@pytest.mark.slow
@pytest.mark.about_the_database
def test_it_follows_voids_merges_and_undone_imports(club, ada):
    first, second = season_of("jazzy_gops", 2, ("ada", "bo", "Cyrus"))
    analysed(club, [first])
    review_all()
    alone, match = ask(ada), club.matches.get().public_id
    page = upload(ada, as_lines([second]), "more.jsonl")
    after_work(ada, page)
    upload_path = f"/clubs/oak/imports/{club.imports.latest('pk').public_id}"
    assert ada.post(f"{upload_path}/store/").status_code == 202
    after_work(ada, page)
    catch_up_fully()
    review_all()
    assert counts_in(both := ask(ada)) == counts_of(bids_in(first) + bids_in(second))

    guests = ask(ada, player="Cyrus")
    ok(ada.post("/clubs/oak/guests/Cyrus/merge/", {"into": "cy"}))
    catch_up_fully()
    assert (ask(ada, player="cy"), ask(ada)) == (guests, both)
    assert "cy" in {case["player"] for case in all_cases(ada)}
    rebuild_figures()
    assert ask(ada) == both

    assert ada.post(f"{upload_path}/undo/").status_code < 300
    after_work(ada, page)
    catch_up_fully()
    assert ask(ada) == alone
    ok(ada.post(f"/matches/{match}/void/", {"reason": "A test"}))
    catch_up_fully()
    assert (ask(ada)["cases"], all_cases(ada), Tally.objects.count()) == (0, [], 0)


def test_a_match_in_play_or_unrated_adds_nothing(club, ada, bo, cy):
    before = ask(ada, prize="10")
    match_id, seated = start_match("jazzy_gops", [ada, bo, cy], club="oak")
    for person in (*seated, seated[0]):
        ok(person.move(match_id, person.match(match_id)["legal_moves"][0]))
    analysed(club, [simulated("jazzy_gops", NAMES[:3], rated=False)])
    assert (ask(ada, prize="10"), ask(ada)["cases"], all_cases(ada)) == (before, 0, [])


def test_with_too_few_cases_it_says_so_and_shows_strong_play(club, ada):
    analysed(club, season_of("jazzy_gops", 3))
    review_all()
    few, enough = ask(ada, prize="Q"), ask(ada)
    assert (few["too_few"], few["positions"]) == (True, "simulation")
    assert (enough["too_few"], enough["positions"]) == (False, "club")
    values = {row["move"]["card"]: row["value"] for row in few["rows"]}
    assert values["K"] < values["2"] - 0.01 < 0
    assert sum(row["strong_share_here"] for row in enough["rows"]) == pytest.approx(1)
    page = read(ada, "/clubs/oak/explorer/", game="jazzy_gops", prize="Q")
    assert f"The club has made {few['cases']} such bids. That is too few to go by" in page
    assert "bo has made" in read(ada, "/clubs/oak/explorer/", game="jazzy_gops", player="bo")


@pytest.mark.slow
def test_the_coachs_figures_are_the_means_of_its_reviews(club, ada):
    analysed(club, season_of("jazzy_gops", 3))
    paths = [f"/matches/{match.public_id}/review/" for match in club.matches.all()]
    for path in paths:
        ada.get(path)
    review_all()
    gains = []
    for options in (each["options"] for path in paths for each in ada.read(path)["decisions"]):
        mix = sum(o["share"] * o["win_chance"] for o in options) / sum(o["share"] for o in options)
        gains += [o["win_chance"] - mix for o in options if o["move"]["card"] == "K"]
    row = next(each for each in ask(ada)["rows"] if each["move"]["card"] == "K")
    assert row["value"] == pytest.approx(sum(gains) / len(gains), abs=0.0002)


def test_a_review_by_an_older_method_is_still_to_come(club, ada):
    analysed(club, season_of("jazzy_gops", 1))
    Review.objects.update(version=1, skill=[{"coach:skill:matches": 1}] * 3)
    rebuild_figures()
    assert ask(ada)["unreviewed"] == 1
    review_all()
    assert ask(ada)["unreviewed"] == 0


def test_every_question_has_an_answer_from_strong_play():
    for situation in SITUATIONS:
        answer = BidQuestion(*situation).answer(Tallied({}, 0, 3))
        assert answer["summary"].startswith("Strong play")
        assert sum(row["strong_share"] for row in answer["rows"]) == pytest.approx(1)


def quirky(view, moves, rng):
    """Strong play, but for a liking that costs next to nothing."""
    seven = [move for move in moves if move["card"] == "7"]
    return seven[0] if seven and view["prize"] == ["3"] else strong.choose(view, moves, rng)


@pytest.mark.slow
def test_a_strong_players_harmless_quirk_flatters_its_wins_but_not_the_lead_figures(club, ada):
    players, rng = {"ada": quirky, "bo": at_random, "cy": at_random}, Random(1)
    game = get_game("jazzy_gops")
    played = [simulate_record(game, players, rng, ONE_DEAL) for _ in range(70)]
    analysed(club, [each | {"finished_at": NEW_YEAR.isoformat()} for each in played])
    review_all()
    answer = ask(ada, prize="3")
    (seven,) = (row for row in answer["rows"] if row["move"]["card"] == "7")
    others = [row for row in answer["rows"] if row is not seven]
    their_win_rate = sum(r["won"] for r in others) / sum(r["cases"] for r in others)
    assert answer["positions"] == "club"
    assert seven["win_interval"][0] > their_win_rate
    assert seven["share"] > 2 * max(seven["strong_share"], seven["strong_share_here"])
    assert "the 7 (" not in answer["summary"]
    assert seven["value"] < max(row["value"] for row in others)
    assert answer["rows"][0] is not seven
    assert -0.02 < seven["value"] < 0.002


def test_a_page_of_rare_cases_looks_only_so_far_back(club, ada, monkeypatch):
    records = analysed(club, season_of("jazzy_gops", 5, NAMES[:3]))
    everything = all_cases(ada, card="K")
    monkeypatch.setattr(case_lists, "MOST_MATCHES_READ", 2)
    monkeypatch.setattr(case_lists, "READ_AT_ONCE", 1)
    page = ada.read("/clubs/oak/explorer/cases/?game=jazzy_gops&card=K")
    assert len({case["match"] for case in page["results"]}) == 2
    assert all_cases(ada, card="K") == everything
    assert len({case["match"] for case in everything}) == len(records)
    none = read(ada, "/clubs/oak/explorer/cases/", card="K", standing="leading")
    assert f"There are none back to {NEW_YEAR.day + 3} Jan 2024. Earlier" in none


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("?game=jazzy_gops&prize=11", "“prize” must be A, 2"),
        ("?game=jazzy_gops&standing=last", "leading, between or trailing"),
        ("?game=jazzy_gops&card=K", "“card”"),
        ("?game=jazzy_gops&strength=best", "stronger or weaker"),
        ("?game=gazump&prize=10", "only for Jazzy Gops"),
        ("?game=gazump&with=13", "cards from 1 to 12"),
        ("?game=gazump&with=7,7,7,7,7", "No hand fits"),
        ("?game=gazump&with=12&high_cards=0", "No hand fits"),
        ("cases/?game=jazzy_gops&card=5&ace=high", "Only an Ace"),
        ("cases/?game=gazump&cursor=9", "cursor"),
        ("cases/?game=gazump&won=perhaps", "true or false"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(club, ada, query, cause):
    reply, page = ada.get(f"/clubs/oak/explorer/{query}"), f"/clubs/oak/explorer/{query}"
    assert problem(reply) == (400, "malformed")
    assert cause in reply.json()["detail"]
    assert ada.browser.get(page).status_code == 400
