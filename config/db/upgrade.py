"""Upgrades the database before the first request, and words the set-up link."""

from django.core.management import CommandError

from config.backups import retention
from config.db import migrations, secret_key
from games.lib.locks import locked
from games.site.services.setup import set_up_path


@locked("upgrade")
def upgrade_database(*, new_key: bool = False) -> None:
    applied, known = migrations.applied(), migrations.known()
    if applied - known:
        raise CommandError("A newer Cardclub has used this database: install that one again.")
    if not new_key:
        secret_key.require_own_key()
    if known - applied:
        with retention.backed_up_for_upgrade():
            migrations.migrate_forward()
    secret_key.adopt_key()


def set_up_lines(url: str) -> list[str]:
    path = set_up_path()
    return [f"Begin: {url}{path} sets up your own club, and works once"] if path else []
