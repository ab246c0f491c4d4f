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


def migrate_to(migrations: Collection[Migration]) -> None:
    """Leaves just these applied. Only for empty tables, since it may have to undo others."""
    latest = dict(sorted(migrations))
    for app in sorted({app for app, _ in applied() - set(migrations)}):
        MigrationExecutor(connection).migrate([(app, latest.get(app))])
    MigrationExecutor(connection).migrate(list(latest.items()))
