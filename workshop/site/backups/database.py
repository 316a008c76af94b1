"""Copies the database to and from a SQLite file.

A SQLite file is the backup's form even for PostgreSQL, because the ordinary migrations can bring an old one up to date.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

from workshop.specs import Invalid
from workshop.store.damage import Damaged

ALIAS = "backup"


def is_migrated() -> bool:
    executor = MigrationExecutor(connections["default"])
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def has_tables() -> bool:
    return bool(MigrationExecutor(connections["default"]).loader.applied_migrations)


def create_tables() -> None:
    """For an empty database. Straight from the models, since going through every migration takes seconds."""
    live = connections["default"]
    executor = MigrationExecutor(live)
    executor.recorder.ensure_schema()
    with live.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
        for migration in executor.loader.graph.nodes.values():
            executor.record_migration(migration)


def save_database(path: Path) -> None:
    """As it stood at one moment, while others go on writing."""
    live = connections["default"]
    if live.vendor == "sqlite":
        live.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            live.connection.backup(copy)
        return
    with _opened(path) as copy, transaction.atomic():
        live.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        executor = MigrationExecutor(copy)
        applied = MigrationExecutor(live).loader.applied_migrations
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        _copy_rows(
            executor.migrate(None, [step for step in plan if (step[0].app_label, step[0].name) in applied]), live, copy
        )


def move_database(folder: Path) -> None:
    """Takes the SQLite files out of the home as they are."""
    live = connections["default"]
    live.close()
    folder.mkdir(mode=0o700, parents=True)
    for ending in ("", "-wal", "-shm"):
        if (file := Path(f"{live.settings_dict['NAME']}{ending}")).exists():
            shutil.move(file, folder)


def upgrade_copy(path: Path) -> None:
    """Raises Damaged, or Invalid."""
    with _opened(path) as copy:
        if not MigrationExecutor(copy).loader.applied_migrations:
            raise Damaged("it holds no Spinforge site")
        _migrate(copy)


def load_database(path: Path) -> None:
    """Replaces every row with those of an upgraded copy, in one transaction."""
    live = connections["default"]
    with _opened(path) as copy:
        if live.vendor == "sqlite":
            live.ensure_connection()
            copy.ensure_connection()
            copy.connection.backup(live.connection)
        else:
            _copy_rows(_migrate(live), copy, live)


def _migrate(database: Database) -> ProjectState:
    executor = MigrationExecutor(database)
    if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
        raise Invalid("The database comes from a newer Spinforge. Upgrade first.")
    return executor.migrate(executor.loader.graph.leaf_nodes())


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    settings = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    connections.settings[ALIAS] = connections.configure_settings(settings)["default"]
    try:
        yield connections[ALIAS]
    finally:
        connections[ALIAS].close()
        del connections[ALIAS], connections.settings[ALIAS]


def _copy_rows(state: ProjectState, source: Database, target: Database) -> None:
    """Inserts by SQL, since saving a model would renew its timestamps."""
    models = list(state.apps.get_models(include_auto_created=True))
    quote = target.ops.quote_name
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            fields = [field for field in model._meta.concrete_fields if not field.generated]
            columns = ", ".join(quote(field.column) for field in fields)
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
            rows = model._base_manager.using(source.alias).values_list(*(field.attname for field in fields)).iterator()
            while piece := list(islice(rows, 2000)):
                prepared = [
                    [f.get_db_prep_save(cell, target) for f, cell in zip(fields, row, strict=True)] for row in piece
                ]
                cursor.executemany(insert, prepared)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
