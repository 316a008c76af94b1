"""The formats that content can leave in, and what each of them cannot hold."""

import io
import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from django.http import FileResponse
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from workshop.art import SLOTS, lost_among
from workshop.art.media import SOUNDS
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, Kind, kind_named
from workshop.exchange import godot
from workshop.exchange.assets import GameAssets
from workshop.exchange.cybertop import layout
from workshop.exchange.cybertop.contents import cybertop_caveats, with_needed_parts
from workshop.exchange.cybertop.writer import cybertop_zip, write_cybertop
from workshop.exchange.godot_caveats import godot_caveats
from workshop.exchange.output import save, zipped
from workshop.exchange.pack import pack_of
from workshop.exchange.past import forks_of
from workshop.exchange.reading import listed
from workshop.exchange.sheets.csv_file import csv_of
from workshop.exchange.sheets.xlsx_writer import xlsx_of
from workshop.models import Release
from workshop.specs.base import Invalid, not_one_of, quoted
from workshop.store.draft import Draft
from workshop.store.releases.current import catalogue_of

Content = Mapping[Kind, list[Entry]]
EVERY_KIND = tuple(KINDS.values())


@dataclass(frozen=True)
class Format:
    key: str
    label: StrOrPromise
    summary: StrOrPromise
    kinds: Sequence[Kind] = EVERY_KIND
    is_sheet: bool = False
    assets: GameAssets | None = None
    """Only a game has them."""


FORMATS = {
    each.key: each
    for each in (
        Format(
            "pack",
            gettext_lazy("Pack"),
            gettext_lazy("Everything, with sprites and sounds. For another Spinforge site."),
        ),
        Format("xlsx", "Excel", gettext_lazy("A sheet for each kind, with dropdowns."), is_sheet=True),
        Format("csv", "CSV", gettext_lazy("A plain table for each kind."), is_sheet=True),
        Format(
            "cybertop",
            "Cyber Top",
            gettext_lazy("The game's database, assets and tuning.ron."),
            (*layout.TABLE_OF, layout.TUNING),
            assets=layout.CYBERTOP_ASSETS,
        ),
        Format(
            "godot",
            "Godot",
            gettext_lazy("JSON for every kind, art, sounds and translations."),
            assets=godot.GODOT_ASSETS,
        ),
    )
}


@dataclass(frozen=True)
class Export:
    draft: Draft
    format: Format
    kind: Kind | None = None
    release: Release | None = None

    @classmethod
    def named(cls, draft: Draft, format_key: str, kind_key: str = "", release_number: object = None) -> "Export":
        """Raises Invalid."""
        if (chosen := FORMATS.get(format_key)) is None:
            raise not_one_of(format_key, FORMATS)
        kind = kind_named(kind_key) if kind_key else None
        if kind and kind not in chosen.kinds:
            message = gettext("%(format)s cannot hold %(kind)s.")
            raise Invalid(message % {"format": chosen.label, "kind": kind.key})
        return cls(draft, chosen, kind, None if release_number in (None, "") else _release(str(release_number)))

    @property
    def kinds(self) -> Sequence[Kind]:
        return [self.kind] if self.kind else self.format.kinds

    @property
    def is_folder(self) -> bool:
        return bool(self.format.assets) or (self.format.key == "csv" and self.kind is None)

    @property
    def file_name(self) -> str:
        is_zip = self.is_folder or not self.format.is_sheet
        source = f"release-{self.release.number}" if self.release else self.draft.branch and self.draft.branch.name
        words = [self.kind.key if self.kind else "spinforge", source or ""]
        return "-".join(filter(None, words)) + (f"-{self.format.key}.zip" if is_zip else f".{self.format.key}")

    def write(self, path: Path) -> list[str]:
        """Returns notes on what was found there and kept."""
        content = self._content()
        writers: dict[str, Callable[[Content, Path], list[str]]] = {
            "cybertop": partial(write_cybertop, whole=self.kinds, draft=self.draft),
            "godot": partial(godot.write_godot, library=self._library, draft=self.draft),
            "csv": _write_tables,
        }
        if self.is_folder:
            return writers[self.format.key](content, path)
        save(path, self._file(content))
        return []

    def download(self) -> bytes:
        """A folder comes as a zip."""
        if not self.is_folder:
            return self._file(self._content())
        if self.format.key == "cybertop":
            return cybertop_zip(self.draft, self._content())
        if self.format.key == "godot":
            return godot.godot_zip(self._content(), self._library, self.draft)
        with tempfile.TemporaryDirectory() as scratch:
            self.write(folder := Path(scratch))
            return zipped((path.name, path.read_bytes()) for path in sorted(folder.iterdir()))

    def response(self) -> FileResponse:
        return FileResponse(io.BytesIO(self.download()), as_attachment=True, filename=self.file_name)

    def _file(self, content: Content) -> bytes:
        if self.format.key == "csv":
            return csv_of(*next(iter(content.items())))
        return xlsx_of(content, self._library.every("status")) if self.format.key == "xlsx" else pack_of(content)

    @property
    def _library(self) -> Library:
        return catalogue_of(self.release) if self.release else self.draft

    def _content(self) -> Content:
        content = self._read() if self.release else self.draft.at_one_moment(self._read)
        if not self.format.is_sheet:
            _check_uploads(content, self.format.assets.kinds if self.format.assets else EVERY_KIND)
        return content

    def _read(self) -> Content:
        content = {kind: self._entries(kind) for kind in self.kinds}
        return with_needed_parts(content, self._library) if self.format.key == "cybertop" else content

    def _entries(self, kind: Kind) -> list[Entry]:
        if self.format.is_sheet and not self.release:
            entries, forks = self.draft.versioned(kind), forks_of(self.draft)
            # A branch's own version numbers mean other values in the draft, where the sheet may be imported.
            entries = [{**entry, "version": None} if entry["uid"] in forks else entry for entry in entries]
            return sorted(entries, key=lambda entry: entry["id"])
        entries = self._library.every(kind.key)
        return [entry for entry in entries if not entry.get("is_test")] if self.format.assets else entries

    @property
    def caveats(self) -> list[str]:
        """What the format cannot hold, and what its game will mishandle."""
        notes = []
        if self.kind is None and (absent := [kind.key for kind in EVERY_KIND if kind not in self.kinds]):
            notes.append(gettext("Kinds that this format cannot hold: %s.") % ", ".join(absent))
        if self.format.assets:
            return notes + self._game_caveats(self.format.assets)
        if self.format.is_sheet and (media := {slot.medium for slot in SLOTS if KINDS[slot.kind] in self.kinds}):
            notes.append(gettext("Sprites are not included."))
            if SOUNDS in media:
                notes.append(gettext("Sounds are not included."))
        if self.format.is_sheet:
            notes.append(gettext("Unknown keys kept from a game's files are not included."))
        if self.format.key == "csv":
            notes.append(
                gettext("A spreadsheet program may turn an id like 007 or 1-2 into a number. Excel files are safe.")
            )
        return notes

    def _game_caveats(self, assets: GameAssets) -> list[str]:
        of_game = cybertop_caveats if self.format.key == "cybertop" else godot_caveats
        notes = [*of_game(self.kinds, self._library), *assets.caveats(self._read())]
        if layout.BUILD in self.kinds and (tests := sum(build["is_test"] for build in self._library.every("build"))):
            notes.append(gettext("Test builds are left out: %d.") % tests)
        return notes


def _release(number: str) -> Release:
    possible = number.isascii() and number.isdigit() and len(number) < 10
    if possible and (release := Release.objects.filter(number=int(number)).first()):
        return release
    raise Invalid(gettext("There is no release %s.") % quoted(number))


def _write_tables(content: Content, folder: Path) -> list[str]:
    for kind, entries in content.items():
        save(folder / f"{kind.key}.csv", csv_of(kind, entries))
    return []


def _check_uploads(content: Content, kinds: Collection[Kind]) -> None:
    """Names every record to repair, where reading the files would stop at the first."""
    users = []
    for slot in SLOTS:
        if KINDS[slot.kind] in kinds:
            entries = [entry for entry in content.get(KINDS[slot.kind], ()) if entry[slot.field]]
            lost = lost_among(slot.medium, (entry[slot.field] for entry in entries))
            users += [f"{slot.kind}.{entry['id']}.{slot.field}" for entry in entries if entry[slot.field] in lost]
    if users:
        message = gettext(
            "Nothing was exported: the files of these are missing or damaged on the server: %s. "
            "Upload them again to repair them."
        )
        raise Invalid(message % listed(users))
