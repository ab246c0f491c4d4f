import io

import pytest
from django.core.management import call_command

from analytics.analyses.catch_up import catch_up_fully
from games.history.services.importing import upload_parts


@pytest.fixture
def run(club, tmp_path):
    def command(name, text, *flags, slug="oak"):
        (file := tmp_path / "history").write_bytes(text.encode() if isinstance(text, str) else text)
        printed = io.StringIO()
        call_command(name, file, "--club", slug, *flags, stdout=printed, stderr=io.StringIO())
        catch_up_fully()
        return printed.getvalue().strip()

    return command


@pytest.fixture
def as_if_committed(monkeypatch):
    """A test's transaction never commits, so an upload's parts would never go."""
    monkeypatch.setattr(upload_parts, "delete_on_commit", lambda up: upload_parts.delete(up.parts))
