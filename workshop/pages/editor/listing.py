"""One page of a kind's records, searched and sorted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.pages.editor.branch_changes import changed_in_branch
from workshop.pages.paging import page_number
from workshop.specs import Choice, Number, Ref, Spec
from workshop.specs.text import title
from workshop.store.draft import Draft

PAGE_SIZE = 30
NATURAL_ORDER = {"wave": "number", "status": "index"}


@dataclass
class ListRow:
    entry: Entry
    url: str
    cells: list[str]
    picture: tuple[str, Entry]
    """The kind and entry whose sprite stands for the record."""
    is_changed_in_branch: bool


@dataclass
class Column:
    label: StrOrPromise
    sort: str
    """What a click sorts by; empty where the column cannot be sorted."""
    direction: str


class RecordList:
    def __init__(self, draft: Draft, kind: Kind, query: QueryDict) -> None:
        self.draft, self.kind = draft, kind
        self.search = query.get("q", "")[:200]
        sort = query.get("sort", "")
        self.sort = sort if sort.removeprefix("-") in self._orders else NATURAL_ORDER.get(kind.key, "id")
        self.page = page_number(query)

    @cached_property
    def specs(self) -> list[Spec]:
        return [self.kind.specs[name] for name in self.kind.headline]

    @cached_property
    def _orders(self) -> list[str]:
        return ["id", "name", "updated", *(spec.name for spec in self.specs if isinstance(spec, Ref | Number | Choice))]

    def _sort_key(self, name: str) -> Callable[[Entry], Any]:
        """By what each row shows: a name's stand-in where it has none, and None for a field that it does not use."""
        if name == "name":
            return lambda entry: title(entry).lower()
        if name == "updated":
            times = {found["uid"]: found["updated_at"] for found in self.draft.select(self.kind, ["updated_at"])}
            return lambda entry: times.get(entry["uid"])
        spec = self.kind.specs[name]
        used = spec.applies if spec.conditions else bool
        is_id = name == "id" or isinstance(spec, Ref)
        return lambda entry: (entry[name] and entry[name].lower() if is_id else entry[name]) if used(entry) else None

    @cached_property
    def _entries(self) -> list[Entry]:
        start, stop = (self.page - 1) * PAGE_SIZE, self.page * PAGE_SIZE + 1
        if self.sort == "id":
            return self.draft.find(self.kind.key, self.draft.ids(self.kind, self.search, stop)[start:])
        entries = self.draft.matching(self.kind, self.search)
        keyed = list(zip(map(self._sort_key(self.sort.removeprefix("-")), entries), entries, strict=True))
        filled = sorted((pair for pair in keyed if pair[0] is not None), key=itemgetter(0), reverse=self.sort[0] == "-")
        return [entry for _key, entry in [*filled, *(pair for pair in keyed if pair[0] is None)][start:stop]]

    @cached_property
    def rows(self) -> list[ListRow]:
        base = reverse("record_list", args=[self.kind.key])
        kept = f"?{query}" if (query := self.query()) else ""
        entries = self._entries[:PAGE_SIZE]
        pictures = [(self.kind.key, entry) for entry in entries]
        if self.kind.key == "build":
            found = self.draft.find("wheel", {entry["top_id"] for entry in entries})
            wheels = {wheel["id"]: wheel for wheel in found}
            pictures = [("wheel", wheels[entry["top_id"]]) for entry in entries]
        changed = changed_in_branch(self.draft, self.kind, (entry["uid"] for entry in entries))
        return [
            ListRow(
                entry,
                f"{base}{entry['id']}/{kept}",
                [self._cell(spec, entry) for spec in self.specs],
                picture,
                entry["uid"] in changed,
            )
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
