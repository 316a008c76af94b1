"""Queries whose SQL is written once. The ORM takes far longer to write a small one than the database to run it.

    @Prepared
    def _notices(user: Slot) -> QuerySet[Notice]:
        return Notice.objects.filter(user=user)

`_notices(user.pk)` is then a list of them. Use it only for what runs in every match or request.
"""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.sql import DeleteQuery, UpdateQuery

Found = TypeVar("Found")
Slot = Any
"""Stands for an argument, so it can only be given to a lookup. A list is for `__in`."""
Shape = tuple[int | None, ...]
"""The length of each argument that is a list."""


class Placeholder(Expression):
    def __init__(self, first: int, length: int | None) -> None:
        super().__init__(output_field=Field())
        self.first, self.length = first, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if self.length is None:
            return "%s", [self]
        return f"({', '.join(['%s'] * self.length)})", [Placeholder(self.first + n, None) for n in range(self.length)]


class Prepared(Generic[Found]):
    """Arguments are numbers, texts, dates, UUIDs or lists of them. An empty list finds nothing, even in `exclude`."""

    def __init__(self, rows: Callable[..., QuerySet[Any, Found]]) -> None:
        self._rows = rows

    def __call__(self, *arguments: object, **constants: int) -> list[Found]:
        """`constants` are passed as they are, for slices."""
        shape, values = _flattened(arguments)
        if 0 in shape:
            return []
        template, written, sql, parameters = _reading(self._rows, shape, **constants)
        query, compiler = copy(template.query), copy(written)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, _bound(parameters, values))
        query.get_compiler = lambda *_alias, **_named: compiler
        rows: Any = QuerySet(template.model, query, DEFAULT_DB_ALIAS)
        rows._fields = template._fields
        return list(template._iterable_class(rows))

    def first(self, *arguments: object) -> Found | None:
        """Of a query that finds one at most."""
        return next(iter(self(*arguments)), None)

    def update(self, *arguments: object, **columns: object) -> None:
        self._write((*arguments, *columns.values()), tuple(columns))

    def delete(self, *arguments: object) -> None:
        """With no cascade and no signal."""
        self._write(arguments, ())

    def _write(self, arguments: Iterable[object], columns: tuple[str, ...]) -> None:
        shape, values = _flattened(arguments)
        if 0 not in shape:
            sql, parameters = _writing(self._rows, shape, columns)
            with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
                cursor.execute(sql, _bound(parameters, values))


def save_columns(row: Model, *names: str) -> None:
    """`save(update_fields=names)` for plain columns, with no signal."""
    _by_key(type(row)).update(row.pk, **{name: getattr(row, name) for name in names})


def insert(*rows: Any, unique: tuple[str, ...] = ()) -> None:
    """`bulk_create` for some new rows of one table. Each replaces any that has the same `unique` columns."""
    if not rows:
        return
    connection, values = connections[DEFAULT_DB_ALIAS], []
    sql, fields = _inserting(rows[0]._meta.model, len(rows), unique)
    for row in rows:
        row._prepare_related_fields_for_save("insert")
        values += [field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        for row, [pk] in zip(rows, cursor.fetchall(), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


@lru_cache(maxsize=256)
def _inserting(model: Any, count: int, unique: tuple[str, ...]) -> tuple[str, list[Any]]:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, places = [quote(field.column) for field in fields], f"({', '.join(['%s'] * len(fields))})"
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES {', '.join([places] * count)}"
    if keys := [*map(quote, unique)]:
        replaced = ", ".join(f"{column} = excluded.{column}" for column in columns if column not in keys)
        sql += f" ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {replaced}"
    return f"{sql} RETURNING id", fields


@cache
def _by_key(model: type[Model]) -> Prepared[Model]:
    return Prepared(lambda pk: QuerySet(model).filter(pk=pk))


def _flattened(arguments: Iterable[object]) -> tuple[Shape, list[object]]:
    shape: list[int | None] = []
    values: list[object] = []
    for argument in arguments:
        if isinstance(argument, list):
            shape.append(len(argument))
            values += argument
        else:
            shape.append(None)
            values.append(argument)
    return tuple(shape), values


def _placeholders(shape: Shape) -> list[Placeholder]:
    return [Placeholder(sum(each or 1 for each in shape[:place]), length) for place, length in enumerate(shape)]


@lru_cache(maxsize=256)
def _reading(rows: Callable[..., QuerySet[Any]], shape: Shape, **constants: int) -> tuple[Any, Any, str, Any]:
    template = rows(*_placeholders(shape), **constants)
    compiler: Any = template.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, parameters = compiler.as_sql()
    converters = compiler.get_converters([column for column, _sql, _alias in compiler.select[: compiler.col_count]])
    compiler.get_converters = lambda _columns: converters
    return template, compiler, sql, parameters


@lru_cache(maxsize=256)
def _writing(rows: Callable[..., QuerySet[Any]], shape: Shape, columns: tuple[str, ...]) -> tuple[str, Any]:
    placeholders, split = _placeholders(shape), len(shape) - len(columns)
    query: Any = rows(*placeholders[:split]).query.chain(UpdateQuery if columns else DeleteQuery)
    if columns:
        query.add_update_values(dict(zip(columns, placeholders[split:], strict=True)))
    sql, parameters = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
    return sql, parameters


def _bound(parameters: Collection[object], values: list[object]) -> tuple[Any, ...]:
    connection = connections[DEFAULT_DB_ALIAS]

    def adapted(value: object) -> object:
        if isinstance(value, UUID):
            return value if connection.features.has_native_uuid_field else value.hex
        if isinstance(value, datetime):
            return connection.ops.adapt_datetimefield_value(value)
        return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value

    return tuple(adapted(values[each.first]) if isinstance(each, Placeholder) else each for each in parameters)
