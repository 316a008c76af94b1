"""Inserts without model instances. `bulk_create` spends most of a large import on preparing each cell."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import orjson
from django.db import connection, models


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], *, replacing: Sequence[str] = ()
) -> None:
    """The values must be valid already. A row that matches another on the `replacing` columns overwrites it."""
    quote = connection.ops.quote_name
    names = [quote(column) for column in columns]
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
    if replacing:
        keys = [quote(column) for column in replacing]
        updates = ", ".join(f"{name} = EXCLUDED.{name}" for name in names if name not in keys)
        sql += f" ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {updates}"
    fields = {field.column: field for field in model._meta.fields}
    adapters = [(place, adapt) for place, column in enumerate(columns) if (adapt := _adapter(fields[column]))]
    adapted = [list(row) for row in rows]
    for place, adapt in adapters:
        for row in adapted:
            row[place] = adapt(row[place])
    with connection.cursor() as cursor:
        cursor.executemany(sql, adapted)


def _adapter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    if isinstance(field, models.JSONField):
        return lambda value: None if value is None else orjson.dumps(value).decode()
    if isinstance(field, models.UUIDField | models.DateTimeField | models.ForeignKey):
        return cache(lambda value: field.get_db_prep_save(value or None, connection))
    return None
