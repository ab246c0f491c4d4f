"""Records and archives for tests."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from games.history.formats.hints import Hints
from games.history.formats.record_files import Entry
from games.history.formats.report import ImportReport
from games.history.formats.sources import archived_matches
from games.history.services.importing import plans, storing
from games.rules.protocol import at_random
from games.rules.record import FORMAT
from games.rules.registry import get_game
from games.rules.simulation import simulate_record

CASES_FILE = Path(__file__).parent / "rules" / "cases.jsonl"
CASES = [json.loads(line) for line in CASES_FILE.read_text().splitlines()]
NEW_YEAR = datetime(2024, 1, 1, 20, tzinfo=UTC)
ONE_DEAL = {"target": 1}


def record(game, players, events, **keys):
    return {"format": FORMAT, "game": game, "players": players, "events": events, **keys}


def simulated(game, names, seed=0, options=None, **keys):
    if game == "jazzy_gops" and options is None:
        options = ONE_DEAL
    players = dict.fromkeys(names, at_random)
    return {**simulate_record(get_game(game), players, Random(seed), options), **keys}


def season_of(game, count, names=("ada", "bo", "cy", "di", "ed"), seed=0):
    """Matches a day apart from New Year 2024, at tables of varying size."""
    rng = Random(seed)
    sizes = [size for size in get_game(game).seats if size <= len(names)]
    return [
        simulated(
            game,
            rng.sample(names, rng.choice(sizes)),
            seed=rng.random(),
            finished_at=(NEW_YEAR + timedelta(days=day)).isoformat(),
        )
        for day in range(count)
    ]


def store(club, records):
    """The number that were new."""

    records = list(records)

    def read(report, progress):
        yield from archived_matches((Entry(n, raw) for n, raw in enumerate(records, 1)), report)
        assert not report.faults

    plan = plans.make_plan(club, read, Hints(similar="add"), ImportReport())
    return storing.store_plan(plan, read)


def as_lines(records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def table_results(orders, first_day=NEW_YEAR, game="gazump"):
    """Matches an hour apart, each given as its players from first to last."""
    return [
        record(
            game,
            names,
            [],
            finished_at=(first_day + timedelta(hours=n)).isoformat(),
            table_result={"ranks": list(range(1, len(names) + 1))},
        )
        for n, names in enumerate(orders)
    ]
