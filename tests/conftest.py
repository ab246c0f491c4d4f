from random import Random

import pytest
from hypothesis import HealthCheck, settings

from games.services import clubs, table
from tests.people import Person

pytest_plugins = ["tests.servers", "tests.browsers"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seeded_chance(monkeypatch):
    monkeypatch.setattr(table, "rng", Random(7))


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
def anonymous():
    return Person()


@pytest.fixture
def club(ada, bo, cy):
    """A private club that ada organises, with bo and cy as members."""
    club = clubs.found_club(ada.player, "oak", "Oak Street")
    for member in (bo, cy):
        clubs.join_club(member.player, club.slug, club.invite_code)
    return club
