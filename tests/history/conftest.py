import io

import pytest
from django.core.management import call_command

from analytics.analyses.catch_up import catch_up_fully


@pytest.fixture
def run(club, tmp_path):
    def command(name, text, *flags, slug="oak"):
        (file := tmp_path / "history").write_bytes(text.encode() if isinstance(text, str) else text)
        printed = io.StringIO()
        call_command(name, file, "--club", slug, *flags, stdout=printed, stderr=io.StringIO())
        catch_up_fully()
        return printed.getvalue().strip()

    return command
