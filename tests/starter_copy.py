"""The rows that loading the starter content leaves. Inserting them again is far quicker than writing and publishing."""

from django.apps import apps
from django.db import connection, transaction

from workshop.store.draft import Draft
from workshop.store.starter.loading import load_starter_content


def _every_row():
    tables = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            columns = ", ".join(connection.ops.quote_name(field.column) for field in model._meta.concrete_fields)
            cursor.execute(f"SELECT {columns} FROM {model._meta.db_table}")
            tables[model._meta.db_table, columns] = cursor.fetchall()
    return tables


def take_copy(fill=lambda: load_starter_content(Draft())):
    with transaction.atomic():
        before = _every_row()
        assert fill()
        copy = {table: rows for table, rows in _every_row().items() if rows != before[table]}
        transaction.set_rollback(True)
    return copy


def restore_copy(copy):
    with transaction.atomic(), connection.cursor() as cursor:
        for (table, columns), rows in copy.items():
            cursor.execute(f"DELETE FROM {table}")
            cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
