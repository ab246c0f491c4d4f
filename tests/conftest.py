import gc
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from games.clubs.services.clubs import found_club
from games.lib import rate_limits, slots
from games.lib.snapshots import is_in_snapshot
from games.matches.services import writer
from games.membership.services import members
from games.models import Player
from games.rules.protocol import at_random
from tests.people import PASSWORD, Person

pytest_plugins = [
    "tests.servers",
    "tests.browsers",
    "tests.clocks",
    "tests.receivers",
    "tests.third_game.plugin",
]

# Django keeps many objects alive, and the default looks them over far too often.
gc.set_threshold(50_000)

NO_PARAMS = SimpleNamespace(params={})

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=4, help="SIGKILLs in each fault test.")
    parser.addoption("--examples", type=int, default=8, help="Of each operation, when fuzzing.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a running server go to one process, so that it is started only once."""
    for item in items:
        wanted = [
            *item.fixturenames,
            *map(str, getattr(item, "callspec", NO_PARAMS).params.values()),
        ]
        for name in ("postgres_server", "server"):
            if name in wanted:
                item.add_marker(pytest.mark.xdist_group(name))
                break


@pytest.fixture(autouse=True)
def seeded_chance(monkeypatch):
    monkeypatch.setattr(writer, "rng", Random(7))


@pytest.fixture(autouse=True)
def fresh_limits(monkeypatch):
    monkeypatch.setattr(rate_limits, "_unstored", Counter())
    # A test that reads no more than a download's headers never ends its request.
    slots.DOWNLOADS.holders.clear()


@pytest.fixture(autouse=True)
def no_writes_in_a_snapshot():
    """There one fails whenever another has come first."""

    def check(execute, sql, *rest):
        is_write = sql.startswith(("INSERT", "UPDATE", "DELETE"))
        assert not (is_write and is_in_snapshot()), sql
        return execute(sql, *rest)

    with connection.execute_wrapper(check):
        yield


@pytest.fixture
def ada():
    return Person.signed_up("ada")


@pytest.fixture
def bo():
    return Person.signed_up("bo")


@pytest.fixture
def cy():
    return Person.signed_up("cy")


@pytest.fixture
def outsider():
    return Person.signed_up("outsider")


@pytest.fixture
def operator():
    return Person(player=Player.objects.create_superuser("operator", PASSWORD)).browser


@pytest.fixture
def anonymous():
    return Person()


@pytest.fixture
def club(ada, bo, cy):
    """A private club that ada organises, with bo and cy as members."""
    club = found_club(ada.player, "oak", "Oak Street")
    for member in (bo, cy):
        members.join_club(member.player, club.slug, club.invite_code)
    return club


@pytest.fixture
def quick_bots(monkeypatch):
    """Every bot moves at random, for a test that is not about how well they play."""
    monkeypatch.setattr(writer, "strategy_of", lambda bot, game: at_random)
