"""What the templates need to draw a record's form."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from typing import Any

import orjson

from accounts.models import User
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import Kind
from workshop.models.record import IDENTITY
from workshop.pages.editor.inputs import input_texts, mark
from workshop.specs import Choice, Choices, Placements, Ref, Referring, Section, Spec, StatusRef, TagPattern, Tags
from workshop.specs.enums import Element, MapItem
from workshop.specs.statuses import StatusNames
from workshop.specs.text import title
from workshop.store.draft import Draft

# With more records than this, a dropdown becomes a search box.
LONGEST_DROPDOWN = 100
Options = tuple[tuple[str, str], ...]


def _as_options(labels: Iterable[tuple[object, object]]) -> Options:
    return tuple((str(key), str(label)) for key, label in labels)


def record_options(entries: Iterable[Entry]) -> Options:
    """Records that share a name show their ids too."""
    titles = {entry["id"]: title(entry) for entry in islice(entries, LONGEST_DROPDOWN + 1)}
    uses = Counter(titles.values())
    return tuple((key, f"{name} ({key})" if uses[name] > 1 else name) for key, name in titles.items())


def custom_tags(library: Library) -> list[str]:
    tags = {tag for spell in library.every("spell") for tag in spell["element_tags"]}
    return sorted(tags.difference(Element.values))[:LONGEST_DROPDOWN]


def reference_options(library: Library, spec: Referring) -> Options:
    if isinstance(spec, StatusRef):
        return _as_options(StatusNames(library.every("status")).labels.items())
    offered = spec.offered.items() if isinstance(spec, Ref) else ()
    return record_options(e for e in library.every(spec.target) if all(e[name] == value for name, value in offered))


@dataclass
class Field:
    form: "RecordForm"
    spec: Spec

    @property
    def name(self) -> str:
        return self.spec.name

    @cached_property
    def texts(self) -> list[str]:
        return input_texts(self.spec, self.form.entry[self.name])

    @property
    def text(self) -> str:
        return self.texts[-1] if self.texts else ""

    @property
    def editable(self) -> bool:
        return self.form.user.is_designer or self.spec.section.art

    @property
    def applies(self) -> bool:
        return self.spec.applies(self.form.entry)

    @property
    def conditions(self) -> str:
        """For the script that shows and hides fields."""
        when = {name: [str(value) for value in allowed] for name, allowed in self.spec.conditions.items()}
        return orjson.dumps(when).decode() if when else ""

    @cached_property
    def options(self) -> Options:
        match self.spec:
            case Referring():
                return reference_options(self.form.draft, self.spec)
            case Choice() | Choices():
                return _as_options(self.spec.reader.labels.items())
            case TagPattern():
                others = [
                    tag
                    for tag in dict.fromkeys([*self.texts, *custom_tags(self.form.draft)])
                    if tag and tag not in Element.values
                ]
                return _as_options([*Element.choices, *((tag, tag) for tag in others)])
            case Placements():
                return _as_options(MapItem.choices)
            case Tags():
                return _as_options(Element.choices)
        return ()

    @property
    def needs_search(self) -> bool:
        return len(self.options) > LONGEST_DROPDOWN or (
            isinstance(self.spec, Ref) and self.text not in ("", *(key for key, _label in self.options))
        )


class RecordForm:
    def __init__(self, draft: Draft, kind: Kind, entry: Entry, user: User) -> None:
        self.draft, self.kind, self.entry, self.user = draft, kind, entry, user
        specs = [spec for spec in kind.specs.values() if not (kind.is_single and spec.section is IDENTITY)]
        self.fields = [Field(self, spec) for spec in specs]

    def sections(self) -> Iterator[tuple[Section, list[Field]]]:
        return ((section, list(fields)) for section, fields in groupby(self.fields, lambda field: field.spec.section))

    def marks(self, *, skip: tuple[str, ...] = ()) -> str:
        marked = [field for field in self.fields if field.editable and field.name not in skip]
        return orjson.dumps({field.name: mark(field.texts) for field in marked}).decode()

    def state(self) -> dict[str, Any]:
        """What an open page needs to carry on from this version."""
        texts = {field.name: field.texts for field in self.fields}
        return {"version": self.entry["version"], "marks": self.marks(), "texts": texts}
