"""Checks a folder as saving and publishing would, with no database."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from workshop.content.catalogue import Catalogue, Missing
from workshop.content.checks import check
from workshop.content.house import without_test_builds
from workshop.content.kinds import DEFAULT_MAP, KINDS, TUNING_ID, rivals_of
from workshop.exchange.reading import Fault, Row
from workshop.exchange.sync.art_files import FolderArt, art_named
from workshop.exchange.sync.folder import SyncedFolder
from workshop.exchange.sync.record_files import id_at, record_path
from workshop.exchange.sync.rows import row_of
from workshop.specs import Invalid


@dataclass
class FolderVerdict:
    records: int
    problems: list[Fault]
    warnings: list[Fault] = field(default_factory=list)


def validate(root: Path) -> FolderVerdict:
    """Each stage needs the one before it to be clean. Raises Invalid if the folder holds no content."""
    folder = SyncedFolder(root)
    if not folder.records:
        raise Invalid(f"{root} holds no KIND/ID.json files." if root.exists() else f"There is no folder {root}.")
    entries, faults = folder.entries((path, folder.read(path)) for path in sorted(folder.records))
    art = FolderArt(folder.read_art)
    rows = [row_of(path, entry, art) for path, entry in entries.items()]
    verdict = FolderVerdict(len(folder.records), faults + [fault for row in rows for fault in row.faults])
    if verdict.problems:
        return verdict
    for row in rows:
        verdict.problems += [
            row.fault(name, f"The folder has no file {path}.")
            for name, path in art_named(row.kind.key, entries[row.file])
            if path not in folder.art
        ]
        row.values = {**row.kind.defaults, **row.values, "uid": row.uid or row.file}
    catalogue = Catalogue({key: [row.values for row in rows if row.kind is kind] for key, kind in KINDS.items()})
    verdict.problems += [*_of_each(rows, catalogue), *_repeated(rows), *_absent(catalogue)]
    if not verdict.problems:
        for finding in check(without_test_builds(catalogue), []):
            fault = Fault("", str(finding))
            if finding.id:
                place = record_path(finding.kind.key, finding.id)
                fault = Fault(place, finding.message, kind=finding.kind.key, id=finding.id)
            (verdict.problems if finding.blocks else verdict.warnings).append(fault)
    return verdict


def _of_each(rows: list[Row], catalogue: Catalogue) -> Iterator[Fault]:
    for row in rows:
        if row.id != id_at(row.file):
            yield row.fault("id", "The id differs from the file's name. Make them the same, or sync.")
        if row.kind.is_single and row.id != TUNING_ID:
            yield row.fault("id", f"There is exactly one tuning record, with the id “{TUNING_ID}”.")
        for name, message in row.kind.model.problems(row.values):
            yield row.fault(name, message)
        for spec in row.kind.references:
            for key in dict.fromkeys(spec.keys(row.values[spec.name])):
                if not catalogue.get(spec.target, key, KINDS[spec.target].ref_key):
                    yield row.fault(spec.name, Missing(spec.target, key))


def _repeated(rows: list[Row]) -> Iterator[Fault]:
    keys: dict[str, Callable[[Row], Hashable]] = {
        "id": lambda row: (rivals_of(row.kind.key), row.id.lower()),
        "uid": lambda row: row.values["uid"],
        "index": lambda row: row.values["index"] if row.kind.ref_key == "index" else row.file,
    }
    for name, key_of in keys.items():
        holders: dict[Hashable, Row] = {}
        for row in rows:
            if (holder := holders.setdefault(key_of(row), row)) is not row:
                advice = " Take it out of the copy, or sync." if name == "uid" else ""
                yield row.fault(name, f"{holder.file} has the same {name}.{advice}")


def _absent(catalogue: Catalogue) -> Iterator[Fault]:
    for kind, record_id in (("tuning", TUNING_ID), ("map", DEFAULT_MAP)):
        if not catalogue.get(kind, record_id):
            yield Fault(record_path(kind, record_id), "Every site has this record, and its file is missing.")
