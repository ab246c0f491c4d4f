"""An import that fails, kills its worker or is discarded part of the way."""

from contextlib import suppress

import pytest

from games.history.services.importing import imports, previews, storing
from games.lib.leases import JOB_LEASE, MAX_TRIES
from games.models import Import, Match
from tests.history.helpers import SHEET, after_work, upload

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.slow,
    pytest.mark.about_the_database,
    pytest.mark.usefixtures("as_if_committed"),
]

EVENING = "2024-03-14,Gazump,Ada,Di\n"
LONG = SHEET + EVENING * (5 * storing.BATCH_SIZE)


def work_through_deaths(time, lives=MAX_TRIES + 1):
    for _ in range(lives):
        with suppress(SystemExit):
            imports.process_next_import()
        time.passes_unseen(seconds=JOB_LEASE.total_seconds())


def raising(error, calls):
    def fail(*arguments):
        calls.append(arguments)
        raise error

    return fail


def after_each_batch(monkeypatch, act):
    real = storing.Storer.store_batch

    def store(*arguments):
        if added := real(*arguments):
            act()
        return added

    monkeypatch.setattr(storing.Storer, "store_batch", store)


@pytest.mark.parametrize("error", [SystemExit, MemoryError])
@pytest.mark.parametrize(
    ("stage", "module", "step"),
    [
        ("checking", previews, "preview_import"),
        ("storing", storing.Storer, "store_batch"),
        ("undoing", imports, "_undo"),
    ],
)
def test_a_stage_is_tried_a_few_times_and_then_its_owner_is_told(
    club, ada, time, monkeypatch, error, stage, module, step
):
    path, calls = upload(ada, SHEET + EVENING), []
    if stage != "checking":
        after_work(ada, path)
        assert ada.post(f"{path}store/").status_code == 202
    if stage == "undoing":
        after_work(ada, path)
        assert ada.post(f"{path}undo/").status_code == 202
    with monkeypatch.context() as patch:
        patch.setattr(module, step, raising(error, calls))
        work_through_deaths(time, MAX_TRIES + 3)
    found = ada.read(path)
    assert (len(calls), found["stage"]) == (MAX_TRIES, "failed")
    assert found["failure"] == imports.FAILURES[stage]
    assert found["failure"] in after_work(ada, path)
    assert f"Your import of {found['file_name']} failed." in ada.browser.get("/").text
    assert not Import.objects.get().parts.exists()
    assert ada.post(f"{path}undo/").status_code == 202
    assert "is undone" in after_work(ada, path)
    assert (ada.read(path)["failure"], Match.objects.count()) == ("", 0)


def test_an_import_that_gets_further_each_time_outlasts_its_tries(club, ada, time, monkeypatch):
    after_work(ada, path := upload(ada, LONG))
    assert ada.post(f"{path}store/").status_code == 202
    after_each_batch(monkeypatch, raising(SystemExit, []))
    work_through_deaths(time, 6)
    assert (ada.read(path)["stage"], Match.objects.count()) == ("stored", 5 * storing.BATCH_SIZE)


@pytest.mark.parametrize("stage", sorted({*Import.Stage.values} - {"undoing"}))
@pytest.mark.parametrize("by_page", [True, False])
def test_an_upload_that_has_stored_nothing_is_discarded_at_any_stage(club, ada, stage, by_page):
    after_work(ada, path := upload(ada, SHEET + EVENING))
    Import.objects.update(stage=stage)
    file = Import.objects.get().parts
    if by_page:
        assert 'name="discard"' in ada.browser.get(path).text
        ada.browser.post(path, {"discard": "yes"})
    else:
        assert ada.request("DELETE", path).status_code == 204
    assert (Import.objects.exists(), file.exists()) == (False, False)


def test_one_that_is_discarded_while_it_is_stored_stops_and_can_be_undone(club, ada, monkeypatch):
    after_work(ada, path := upload(ada, LONG))
    after_each_batch(monkeypatch, lambda: ada.request("DELETE", path))
    assert "It was interrupted" in after_work(ada, path, store="all")
    assert Match.objects.count() == storing.BATCH_SIZE
    assert ada.post(f"{path}undo/").status_code == 202
    assert ada.request("DELETE", path).status_code == 204
    assert "is undone" in after_work(ada, path)
    assert not Match.objects.exists()
