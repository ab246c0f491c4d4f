"""Programs keep working, and archives keep opening. tests/install opens the old databases."""

import copy
import json
from importlib.metadata import version

import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from analytics.analyses.catch_up import catch_up_fully
from tests.figures.helpers import all_figures
from tests.releases.compatibility import breaking_changes
from tests.releases.kept import RELEASES, expected_of, trimmed

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
IN_THE_CHANGELOG = {"GET /api/v1/matches/{id}/review/ 200.choices is gone"}
IN_THE_CHANGELOG |= {
    f"GET /api/v1/matches/ parameters.{name} has a tighter minLength"
    for name in ("club", "game", "player", "result", "season", "status", "waiting_on")
}


@pytest.fixture(scope="module")
def schema():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def test_the_present_release_is_kept():
    assert version("cardclub") in [release.name for release in RELEASES]


@each_release
def test_the_api_still_offers_all_that_it_did(release, schema):
    then = json.loads((release / "openapi.json").read_text())
    assert set(breaking_changes(then, schema)) <= IN_THE_CHANGELOG


@pytest.mark.django_db
@each_release
def test_its_archive_gives_the_figures_that_it_gave_then(release, club, ada):
    call_command("import_archive", release / "archive.jsonl", "--club", "oak")
    catch_up_fully()
    then = expected_of(release)["figures"]
    assert trimmed(all_figures(ada), then) == then


GONE = object()
MATCH, NEW_MATCH = "components schemas Match", "components schemas NewMatch"


@pytest.mark.parametrize(
    ("place", "value", "told"),
    [
        ("paths /api/v1/me/ get", GONE, "GET /api/v1/me/ is gone"),
        ("paths /api/v1/matches/{id}/moves/ post responses 200", GONE, "no longer answers 200"),
        ("paths /api/v1/matches/{id}/ get security", [{"token": []}], "no longer takes the login"),
        ("paths /api/v1/matches/ get parameters", [], "parameters.wait is gone"),
        (f"{MATCH} properties last_event", GONE, "last_event is gone"),
        (f"{MATCH} properties last_event type", ["integer", "null"], "has another type"),
        (f"{MATCH} required", [], "status is now optional"),
        (f"{NEW_MATCH} required", ["game", "players", "club"], "club is now required"),
        (f"{NEW_MATCH} properties turn_seconds minimum", 60, "tighter minimum"),
        (f"{NEW_MATCH} properties rated default", False, "another default"),
        ("components schemas Problem properties code enum", ["malformed"], "lost the values"),
        ("components schemas GazumpState properties dice", GONE, "state.dice is gone"),
        (f"{MATCH} properties new_key", {"type": "string"}, None),
        (f"{NEW_MATCH} properties turn_seconds minimum", 1, None),
        ("paths /api/v1/new/", {"get": {"responses": {}}}, None),
    ],
)
def test_the_check_tells_a_break_from_an_addition(schema, place, value, told):
    changed = holder = copy.deepcopy(schema)
    *keys, last = place.split()
    for key in keys:
        holder = holder[key]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    found = "\n".join(breaking_changes(schema, changed))
    assert told in found if told else not found
