"""One page of a kind's records, searched and sorted."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.db.models import Case, Expression, F, OrderBy, Q, Value, When
from django.db.models.functions import Coalesce, Lower, NullIf
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django_stubs_ext import StrOrPromise

from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.pages.paging import page_number
from workshop.specs import Choice, Number, Ref, Spec
from workshop.store.draft import current_draft, matching, versioned_entries

PAGE_SIZE = 30
NATURAL_ORDER = {"wave": "number", "status": "index"}


@dataclass
class ListRow:
    entry: Entry
    url: str
    cells: list[str]
    picture: tuple[str, Entry]
    """The kind and entry whose sprite stands for the record."""


@dataclass
class Column:
    label: StrOrPromise
    sort: str
    """What a click sorts by; empty where the column cannot be sorted."""
    direction: str


class Listing:
    def __init__(self, kind: Kind, query: QueryDict) -> None:
        self.kind = kind
        self.search = query.get("q", "")[:200]
        sort = query.get("sort", "")
        self.sort = sort if sort.removeprefix("-") in self._orders else NATURAL_ORDER.get(kind.key, "id")
        self.page = page_number(query)

    @cached_property
    def specs(self) -> list[Spec]:
        return [self.kind.specs[name] for name in self.kind.headline]

    @cached_property
    def _orders(self) -> dict[str, Expression | F]:
        """By what each row shows: a name's stand-in where it has none, and nothing for a field that it does not use."""
        names = ("name_zh", "name") if (get_language() or "").startswith("zh") else ("name", "name_zh")
        name = Lower(Coalesce(*(NullIf(column, Value("")) for column in names), "id"))
        orders: dict[str, Expression | F] = {"id": F("id_key"), "name": name, "updated": F("updated_at")}
        for spec in self.specs:
            if isinstance(spec, Ref | Number | Choice):
                value = F(f"{spec.column.removesuffix('_id')}__id_key" if isinstance(spec, Ref) else spec.column)
                used = Q(**{f"{switch}__in": allowed for switch, allowed in spec.conditions.items()})
                orders[spec.name] = Case(When(used, then=value)) if used else value
        return orders

    @cached_property
    def _entries(self) -> list[Entry]:
        key = self.sort.removeprefix("-")
        # Asking for empty cells last would keep the database from using these columns' indexes.
        nulls_last = None if key in ("id", "updated") else True
        order = OrderBy(self._orders[key], descending=self.sort != key, nulls_last=nulls_last)
        start = (self.page - 1) * PAGE_SIZE
        records = matching(self.kind, self.search).order_by(order, "id_key")
        return versioned_entries(self.kind, records[start : start + PAGE_SIZE + 1])

    @cached_property
    def rows(self) -> list[ListRow]:
        base = reverse("record_list", args=[self.kind.key])
        kept = f"?{query}" if (query := self.query()) else ""
        entries = self._entries[:PAGE_SIZE]
        pictures = [(self.kind.key, entry) for entry in entries]
        if self.kind.key == "build":
            found = current_draft().find("wheel", {entry["top_id"] for entry in entries})
            wheels = {wheel["id"]: wheel for wheel in found}
            pictures = [("wheel", wheels[entry["top_id"]]) for entry in entries]
        return [
            ListRow(entry, f"{base}{entry['id']}/{kept}", [self._cell(spec, entry) for spec in self.specs], picture)
            for entry, picture in zip(entries, pictures, strict=True)
        ]

    @staticmethod
    def _cell(spec: Spec, entry: Entry) -> str:
        return f"{spec.shown(entry[spec.name])} {spec.unit}".strip() if spec.applies(entry) else ""

    def columns(self) -> list[Column]:
        labels = [("name", gettext("Name")), ("id", gettext("ID")), *((spec.name, spec.label) for spec in self.specs)]
        directions = {self.sort.removeprefix("-"): "descending" if self.sort.startswith("-") else "ascending"}
        return [
            Column(
                label,
                (f"-{name}" if self.sort == name else name) if name in self._orders else "",
                directions.get(name, ""),
            )
            for name, label in labels
        ]

    def sorts(self) -> list[tuple[str, StrOrPromise]]:
        options = [(column.sort.removeprefix("-"), column.label) for column in self.columns() if column.sort]
        reversed_now = [(self.sort, f"{label} ↓") for name, label in options if self.sort == f"-{name}"]
        return [*options, *reversed_now, ("-updated", gettext("Last changed"))]

    def query(self, **more: int) -> str:
        usual = self.sort == NATURAL_ORDER.get(self.kind.key, "id")
        terms = {"q": self.search, "sort": "" if usual else self.sort, **more}
        return urlencode({name: value for name, value in terms.items() if value})

    @property
    def next_page(self) -> str:
        return self.query(page=self.page + 1) if len(self._entries) > PAGE_SIZE else ""
