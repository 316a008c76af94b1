"""Reads the content's tables. Only the store does, and everyone else asks a Draft."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Length

from accounts.folding import fold
from workshop.content.kinds import Kind
from workshop.specs import Ref, Referring
from workshop.specs.references import MOST_TRAITS

Values = dict[str, Any]


def among(records: QuerySet[Any], column: str, keys: Iterable[Any]) -> Iterator[QuerySet[Any]]:
    """`column IN keys` in pieces, since a database takes only so many parameters."""
    remaining = iter(keys)
    while piece := list(islice(remaining, 10_000)):
        yield records.filter(**{f"{column}__in": piece})


def table_of(kind: Kind) -> QuerySet[Any]:
    return kind.model._default_manager.all()


def read(kind: Kind, records: QuerySet[Any], fields: Sequence[str]) -> list[Values]:
    """Each record's `uid` and those fields, with references as uids."""
    specs, names = kind.stored_specs, ["uid", *fields]
    foreign_keys = [spec for spec in kind.references if isinstance(spec, Ref) and spec.name in fields]
    found = []
    for cells in records.values_list(*(specs[name].column if name in specs else name for name in names)):
        values = dict(zip(names, cells, strict=True))
        values["uid"] = str(values["uid"])
        for spec in foreign_keys:
            values[spec.name] = spec.converted(values[spec.name], str)
        found.append(values)
    return found


def search_words(text: str) -> list[str]:
    return [word[:200] for word in fold(text).split()[:8]]


def matching(kind: Kind, text: str) -> QuerySet[Any]:
    records = table_of(kind)
    for word in search_words(text):
        records = records.filter(search_text__contains=word)
    return records.order_by("id_key")


def closest(kind: Kind, text: str, also: Iterable[str]) -> QuerySet[Any]:
    """What a search for the folded text or one of the others finds. `closeness` is 0 for a whole id or name, 1 for the
    beginning of one, and otherwise 2.
    """
    closeness = Case(
        When(Q(id_key=text) | Q(search_text__contains=f"\n{text}\n") | Q(search_text__endswith=f"\n{text}"), then=0),
        When(Q(id_key__startswith=text) | Q(search_text__contains=f"\n{text}"), then=1),
        default=2,
    )
    records: QuerySet[Any] = reduce(or_, (matching(kind, each) for each in (text, *also)))
    records = records.annotate(closeness=closeness)
    return records.order_by("closeness", Length("id"), "id_key")


def possible_users(kind: Kind, spec: Referring, uids: Collection[str]) -> list[QuerySet[Any]]:
    """At least the records whose field points at one of the uids."""
    records = table_of(kind).order_by("id_key")
    if isinstance(spec, Ref):
        return list(among(records, spec.column, uids))
    if not 0 < len(uids) <= MOST_TRAITS:
        return [records]
    return [records.filter(reduce(or_, (Q(**{f"{spec.column}__icontains": uid}) for uid in uids)))]
