"""The database's tables and migrations. A migration is named `app.name` here."""

from collections.abc import Collection, Iterable

from django.apps.registry import Apps
from django.conf import settings
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from filelock import FileLock

from curation.errors import UserError


def prepare() -> None:
    """Sets up or migrates the database. Several processes may start at once."""
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        loader = executor.loader
        if set(loader.applied_migrations) - set(loader.disk_migrations):
            raise UserError("A later version of VoxLedger has used this workspace. Upgrade first.")
        if executor.migration_plan(loader.graph.leaf_nodes()):
            migrate()


def migrate() -> None:
    executor = MigrationExecutor(connection, _between_migrations)
    state = executor.migrate(executor.loader.graph.leaf_nodes())
    state.clear_delayed_apps_cache()
    emit_post_migrate_signal(0, False, connection.alias, apps=state.apps)


def _between_migrations(action: str, *_: object) -> None:
    """Inside one transaction, PostgreSQL alters no table that has checks pending."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def applied() -> list[str]:
    return [".".join(key) for key in MigrationRecorder(connection).applied_migrations()]


def unknown(migrations: Iterable[str]) -> set[str]:
    return set(migrations) - {".".join(key) for key in MigrationLoader(None).disk_migrations}


def build(migrations: Collection[str]) -> Apps:
    """Applies just these to an empty database, and returns the models as they then are."""
    executor = MigrationExecutor(connection, _between_migrations)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    state = executor.migrate([], [step for step in everything if str(step[0]) in migrations])
    state.clear_delayed_apps_cache()
    return state.apps


def drop_tables() -> None:
    """Ours only, since the database may hold others."""
    names = connection.introspection.django_table_names(only_existing=True)
    quoted = [connection.ops.quote_name(name) for name in ("django_migrations", *names)]
    with connection.cursor() as cursor:
        for some in quoted if connection.vendor == "sqlite" else [", ".join(quoted)]:
            cursor.execute(f"DROP TABLE {some}")


def lock(model: type[Model]) -> None:
    """Inside `writing`, keeps every other writer from a table, as SQLite does already."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {model._meta.db_table} IN EXCLUSIVE MODE")
