"""One sync. The site takes the folder's changes first, and then the folder is made to match the site.

The memory is written last, so a sync that stops half-way is finished by the next.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from workshop.art.atlases import atlas_name
from workshop.art.storage import LostUpload
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.content.upgrades import FORMAT_VERSION
from workshop.exchange.merging import Side
from workshop.exchange.pack import files_of
from workshop.exchange.sync.art_files import stored_as
from workshop.exchange.sync.folder import FORMAT_FILE, SyncedFolder
from workshop.exchange.sync.marks import MARK
from workshop.exchange.sync.memory import ART, SIGNATURE, UID, Known, LastSync, RecordLists
from workshop.exchange.sync.messages import Pulled, PullQuery, SyncedRecord, SyncedSite, SyncRefused
from workshop.exchange.sync.record_files import id_at, kind_at, record_path, rendered, schema_path
from workshop.exchange.sync.survey import FolderSurvey, known_file
from workshop.models import Action
from workshop.specs import Invalid
from workshop.specs.scalars import read_id


@dataclass
class SyncReport:
    to_site: list[SyncedRecord] = field(default_factory=list)
    to_folder: list[SyncedRecord] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def wrote(self, path: str, action: Action) -> None:
        self.to_folder.append(SyncedRecord(kind=kind_at(path).key, id=id_at(path), action=action))


def sync(root: Path, site: SyncedSite, schemas: Mapping[str, bytes], prefer: Side | None = None) -> SyncReport:
    """`schemas` are by kind. Raises Invalid."""
    folder, report = SyncedFolder(root), SyncReport()
    last, lists = LastSync.of(folder), RecordLists(folder)
    since = last.mark if last.format_version == FORMAT_VERSION else ""
    pulled = _pull(site, PullQuery(since=since, marks=[last.mark, *lists.marks]))
    listed = lists.listed(pulled.own_marks)
    survey = FolderSurvey(folder, last, pulled, listed)
    files, offer = survey.files, survey.offer()
    art_before = _art_of(files) | (_art_of(last.records) - survey.altered_art)
    if offer.files or offer.absent:
        pushed = site.push(offer.model_copy(update={"prefer": prefer}), survey.offered_art())
        if not pushed.applied:
            raise SyncRefused(pushed.problems, has_clashes=pushed.has_clashes)
        report.to_site = pushed.changes
        for path in survey.offered:
            files[path][UID] = pushed.uids.get(path)

    wanted, gone = _by_uid(pulled), {None, *pulled.gone}
    unsettled = {*(files[path][UID] for path in survey.offered), *survey.absent} - wanted.keys() - {None}
    if unsettled or report.to_site:
        pulled = _pull(site, PullQuery(since=pulled.mark, uids=list(unsettled)))
        later = _by_uid(pulled)
        gone = (gone - later.keys()) | set(pulled.gone)
        wanted = {uid: each for uid, each in (wanted | later).items() if uid not in gone}
        survey.current -= {path for path, _entry in later.values()}

    added = _write_records(folder, files, wanted, gone, survey.current - survey.offered.keys(), report)
    _write_art(folder, site, art_before, _art_of(files), survey.altered_art, report)
    for kind, schema in schemas.items():
        folder.write_text(schema_path(kind), schema)
        (root / kind).mkdir(exist_ok=True)
    folder.write_text(FORMAT_FILE, b'{"format_version": %d}\n' % FORMAT_VERSION)
    lists.add(pulled.mark, added | ({known[UID] for known in files.values()} - listed.keys()))
    doubtful = folder.too_new() | survey.altered_art
    for path in doubtful & files.keys():
        files[path][SIGNATURE] = 0
    art = {path: signature for path, signature in folder.art.items() if path not in doubtful}
    LastSync(pulled.mark, FORMAT_VERSION, files, art).save(folder)
    return report


def _pull(site: SyncedSite, query: PullQuery) -> Pulled:
    pulled = site.pull(query)
    if (
        pulled.format_version != FORMAT_VERSION
        or pulled.entries.keys() != KINDS.keys()
        or not MARK.fullmatch(pulled.mark)
    ):
        raise Invalid(
            f"The site has format version {pulled.format_version}, and this Spinforge has {FORMAT_VERSION}. "
            "Install the site's version."
        )
    return pulled


def _by_uid(pulled: Pulled) -> dict[str, tuple[str, Entry]]:
    """Each entry with its path."""
    return {
        entry["uid"]: (record_path(kind, read_id(entry["id"])), entry)
        for kind, entries in pulled.entries.items()
        for entry in entries
    }


def _art_of(files: dict[str, Known]) -> set[str]:
    return {path for known in files.values() for path in known[ART]}


def _write_records(
    folder: SyncedFolder,
    files: dict[str, Known],
    wanted: dict[str, tuple[str, Entry]],
    gone: set[str | None],
    current: set[str],
    report: SyncReport,
) -> set[str]:
    """Keeps `files` up to date, and returns the uids of the records that had none."""
    places = {known[UID]: path for path, known in files.items() if known[UID] in wanted}
    removed = [path for path, known in files.items() if known[UID] in gone]
    folder.check_untouched([*removed, *(path for path in places.values() if path not in current)])
    for path in removed:
        folder.remove(path)
        del files[path]
        report.wrote(path, Action.DELETE)
    targets = {path for path, _entry in wanted.values()}
    for uid, (path, entry) in wanted.items():
        if (place := places.get(uid)) == path and path in current:
            continue
        if place and place not in targets:
            # Moved before it is written, so that the record is never without a file, nor has two.
            folder.move(place, path)
            del files[place]
        text = rendered(kind_at(path), entry)
        if folder.write_text(path, text) or place != path:
            report.wrote(path, Action.UPDATE if place else Action.CREATE)
        files[path] = known_file(path, folder.signature_after_writing(path), text, entry)
    return wanted.keys() - places.keys()


def _write_art(
    folder: SyncedFolder, site: SyncedSite, before: set[str], used: set[str], altered: set[str], report: SyncReport
) -> None:
    for path in sorted((used - folder.art.keys()) | (used & altered)):
        try:
            if stored := stored_as(path):
                for name, data in files_of(*stored, site.art(path)):
                    folder.write(name, data)
        except LostUpload as error:
            report.warnings.append(f"{path}: {error}")
    for path in filter(stored_as, before - used):
        folder.remove(path)
        folder.remove(atlas_name(path))
