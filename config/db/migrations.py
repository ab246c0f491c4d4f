"""Says which migrations a database has had, and takes it to others."""

from collections.abc import Collection

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model

Migration = tuple[str, str]
"""An app, and the name of one of its migrations."""


def known() -> set[Migration]:
    return set(MigrationExecutor(connection).loader.graph.nodes)


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Collection[Migration]) -> list[type[Model]]:
    """Returns the models as they were then, which is how the tables of such a database look."""
    loader = MigrationExecutor(connection).loader
    state: ProjectState = loader.project_state(sorted(migrations))
    return state.apps.get_models(include_auto_created=True)


def migrate_forward() -> None:
    call_command("migrate", interactive=False, verbosity=0)


def migrate_back_to(migrations: Collection[Migration]) -> None:
    """Undo every other migration. Only for empty tables."""
    for app in sorted({app for app, _ in applied() - set(migrations)}):
        kept = [name for own_app, name in migrations if own_app == app]
        MigrationExecutor(connection).migrate([(app, max(kept, default=None))])
