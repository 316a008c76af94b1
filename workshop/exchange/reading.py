"""What the reader of any format hands to the importer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from workshop.art.media import ArtFile
from workshop.content.kinds import Kind
from workshop.exchange.decoding import UnclearEncoding
from workshop.specs import Invalid
from workshop.store.draft import Draft
from workshop.store.writing import Cause

MOST_ROWS = 50_000


def printable(text: object, longest: int = 200) -> str:
    """A piece of someone's file, made fit for a message or a label."""
    return "".join(character if character.isprintable() else "?" for character in str(text)[:longest])


def listed(names: Iterable[object], most: int = 12) -> str:
    shown = [printable(name, 80) for name in islice(names, most + 1)]
    return ", ".join(shown[:most]) + ("…" if len(shown) > most else "")


def naming_any(message: str, names: Iterable[object]) -> list[str]:
    """The message with the names in it, or nothing if there are none."""
    return [message % shown] if (shown := listed(names, 30)) else []


class Unreadable(Invalid):
    """A file that cannot be used at all, so that skipping rows would not help."""

    def __init__(self, file: str, cause: object) -> None:
        super().__init__(f"{printable(file)}: {cause}")
        self.file = printable(file)
        self.readings = cause.readings if isinstance(cause, UnclearEncoding) else {}
        """By encoding, how the file would read. Stating one of them settles it."""


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Puts the file's name before the cause of any refusal that lacks one."""
    try:
        yield
    except Unreadable:
        raise
    except Invalid as error:
        raise Unreadable(file, error) from None


@dataclass
class Fault:
    """A part of a file that cannot be imported, and may be skipped."""

    file: str
    message: str
    row: int | None = None
    kind: str = ""
    id: str = ""
    field: str = ""
    cause: Cause = Cause.INVALID

    def __post_init__(self) -> None:
        self.file, self.id, self.field = printable(self.file), printable(self.id, 64), printable(self.field, 64)

    @property
    def place(self) -> str:
        form = _("%(file)s, entry %(row)d") if self.file.endswith(".json") else _("%(file)s, row %(row)d")
        return form % {"file": self.file, "row": self.row} if self.row else self.file

    def __str__(self) -> str:
        subject = ".".join(filter(None, (self.kind, self.id, self.field)))
        return ": ".join(filter(None, (self.place, subject, self.message)))


@dataclass(slots=True, eq=False)
class Row:
    """One record as a file gives it. `values` holds only the fields that the file has."""

    kind: Kind
    file: str
    number: int | None
    values: dict[str, Any]
    version: int | None = None
    uid: str | None = None
    faults: list[Fault] = field(default_factory=list)

    @property
    def id(self) -> str:
        return str(self.values.get("id", ""))

    def fault(self, name: str, message: object, cause: Cause = Cause.INVALID) -> Fault:
        return Fault(self.file, str(message), self.number, self.kind.key, self.id, name, cause)

    def refuse(self, name: str, message: object, cause: Cause = Cause.INVALID) -> None:
        self.faults.append(self.fault(name, message, cause))

    def take(self, raw_values: dict[str, Any]) -> None:
        """Reads each value, and refuses the row for those that are wrong."""
        self.values.update(raw_values)
        specs = self.kind.stored_specs
        for name, raw in raw_values.items():
            try:
                self.values[name] = specs[name].parse(raw)
            except Invalid as error:
                self.refuse(name, error)

    def check_kept(self) -> None:
        """Our own files carry `imported` too. The write function sees only that it is an object."""
        kept = self.values.get("imported")
        if isinstance(kept, dict) and not all(
            isinstance(text, str) and "\0" not in key + text for key, text in kept.items()
        ):
            self.refuse("imported", _("Each kept entry must be text."))


@dataclass
class ReadFiles:
    draft: Draft
    """What the files are to be imported into."""
    only: Kind | None = None
    """The one kind asked for. It also names the kind of a file that does not say."""
    encoding: str = ""
    """That of the text files, where someone has stated it."""
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    """Those whose skipping drops no row: an unknown column, a broken image."""
    notes: list[str] = field(default_factory=list)
    uploads: dict[str, ArtFile] = field(default_factory=dict)
    """By hash, the sprites and sounds that the rows bring with them."""

    def wants(self, kind: Kind) -> bool:
        return self.only in (None, kind)

    def expect(self, file: str, count: int) -> None:
        if len(self.rows) + count > MOST_ROWS:
            raise Unreadable(file, _("An import may hold at most 50,000 rows."))

    def add(self, kind: Kind, file: str, number: int | None, values: dict[str, Any]) -> Row:
        self.expect(file, 1)
        self.rows.append(row := Row(kind, file, number, values))
        return row
