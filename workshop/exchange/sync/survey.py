"""The folder's side: what has been done to it since the last sync."""

import hashlib
from collections import Counter
from contextlib import suppress
from typing import Any

from workshop.art.atlases import atlas_name
from workshop.content.catalogue import Entry
from workshop.exchange.pack import files_of
from workshop.exchange.sync.art_files import art_named, stored_as
from workshop.exchange.sync.commits import committed_texts
from workshop.exchange.sync.folder import SyncedFolder
from workshop.exchange.sync.marks import in_one_branch
from workshop.exchange.sync.memory import ART, DIGEST, SIGNATURE, UID, Known, LastSync, digest_of
from workshop.exchange.sync.messages import AbsentFile, OfferedFile, Pulled, SyncOffer, SyncRefused
from workshop.exchange.sync.record_files import kind_at, plain_text, read_record, record_path, rendered
from workshop.specs import Invalid

SWITCHED = "The folder got this from another branch, or before the site was restored."
MANY_GONE = "The file is gone, along with all of its kind or most of the folder."


def known_file(path: str, signature: int, text: bytes, entry: Entry) -> Known:
    art = [art_path for _field, art_path in art_named(kind_at(path).key, entry)]
    return [signature, digest_of(text), entry.get("uid"), art]


class FolderSurvey:
    """Reads only the files whose signature has changed. Raises SyncRefused."""

    def __init__(self, folder: SyncedFolder, last: LastSync, pulled: Pulled, listed: dict[str, str]) -> None:
        self._folder, self._last, self._listed = folder, last, listed
        self._pulled = {
            record_path(kind, entry["id"]): entry for kind, entries in pulled.entries.items() for entry in entries
        }
        self._is_whole = pulled.is_whole
        self.since = last.mark if last.mark in pulled.own_marks and in_one_branch(last.mark, pulled.mark) else ""
        self._has_switched = bool(last.mark and not self.since and pulled.own_marks)
        self.files: dict[str, Known] = {}
        self.current: set[str] = set()
        """The paths of the files that were read, and are just as the site would write them."""
        self.altered_art = self._altered_art()
        self.offered = self._differing()
        held = {known[UID] for known in self.files.values()}
        self.absent = {uid: path for uid, path in self._on_site().items() if uid not in held}
        """By uid, the path of each record that has no file."""

    def _altered_art(self) -> set[str]:
        """Those that are named by a hash which is no longer theirs, or whose frames were edited."""
        folder, altered = self._folder, set()
        changed = {path for path, signature in folder.art.items() if self._last.art.get(path) != signature}
        for path in folder.art if changed else ():
            if (path in changed or atlas_name(path) in changed) and (stored := stored_as(path)):
                data, frames = folder.read(path), folder.read_art(atlas_name(path))
                if hashlib.sha256(data).hexdigest() != stored[1] or (
                    frames and plain_text(frames) != dict(files_of(*stored, data)).get(atlas_name(path))
                ):
                    altered.add(path)
        return altered

    def _differing(self) -> dict[str, dict[str, Any]]:
        """By path, the entries that the site has to look at."""
        folder, unsettled = self._folder, {}
        remembered = {} if self._is_whole else self._last.records
        for path, signature in folder.records.items():
            known = remembered.get(path)
            if known and known[SIGNATURE] == signature:
                self.files[path] = known
                continue
            text, entry = folder.read(path), self._pulled.get(path)
            if known and known[DIGEST] == digest_of(text):
                self.files[path] = [signature, *known[DIGEST:]]
            elif entry and plain_text(text) == rendered(kind_at(path), entry):
                self.files[path] = known_file(path, signature, text, entry)
                self.current.add(path)
            else:
                unsettled[path] = text
        entries = self._entries(unsettled)
        for path, entry in entries.items():
            self.files[path] = known_file(path, folder.records[path], unsettled[path], entry)
        differing = {path: entry for path, entry in entries.items() if entry != self._pulled.get(path)}
        # A copy is told from its original by the site, so it needs both.
        uses = Counter(known[UID] for known in self.files.values())
        involved = {
            path: folder.read(path)
            for path, known in (self.files.items() if self.altered_art or len(uses) < len(self.files) else ())
            if path not in differing and (uses[known[UID]] > 1 or self.altered_art.intersection(known[ART]))
        }
        return dict(sorted((differing | self._entries(involved)).items()))

    def _entries(self, texts: dict[str, bytes]) -> dict[str, dict[str, Any]]:
        entries, faults = self._folder.entries(sorted(texts.items()))
        if faults:
            raise SyncRefused(faults)
        return entries

    def _on_site(self) -> dict[str, str]:
        remembered = {} if self._is_whole else {known[UID]: path for path, known in self._last.records.items()}
        return remembered | {entry["uid"]: path for path, entry in self._pulled.items()}

    def offer(self) -> SyncOffer:
        committed = committed_texts(self._folder.root, self.offered)
        files = [
            OfferedFile(
                path=path,
                entry=entry,
                listed=self._listed.get(entry.get("uid", ""), ""),
                committed=self._readable(path, committed.get(path, [])),
                doubt=SWITCHED if self._has_switched and self._is_as_last_synced(path) else "",
            )
            for path, entry in self.offered.items()
        ]
        return SyncOffer(
            label=self._folder.root.resolve().name, since=self.since, files=files, absent=self._absent_files()
        )

    def _is_as_last_synced(self, path: str) -> bool:
        return path in self._last.records and self._last.records[path][DIGEST] == self.files[path][DIGEST]

    def _readable(self, path: str, texts: list[bytes]) -> list[dict[str, Any]]:
        entries = []
        for text in texts:
            with suppress(Invalid):
                entries.append(read_record(kind_at(path), text, self._folder.format_version))
        return entries

    def _absent_files(self) -> list[AbsentFile]:
        """An emptied folder deletes nothing, and is filled again."""
        absent = {uid: path for uid, path in self.absent.items() if uid in self._listed or path in self.offered}
        if not (absent and self.files):
            return []
        kinds_left, kinds_gone = set(map(kind_at, self.files)), Counter(map(kind_at, absent.values()))
        last_held = {known[UID] for known in self._last.records.values()}

        def doubt(uid: str, path: str) -> str:
            if len(absent) > len(self.files) or (kind_at(path) not in kinds_left and kinds_gone[kind_at(path)] > 1):
                return MANY_GONE
            return f"The file is gone. {SWITCHED}" if self._has_switched and uid not in last_held else ""

        return [
            AbsentFile(uid=uid, listed=self._listed.get(uid, ""), doubt=doubt(uid, path))
            for uid, path in absent.items()
        ]

    def offered_art(self) -> dict[str, bytes]:
        named = {art for path in self.offered for art in self.files[path][ART]}
        return {path: self._folder.read(path) for path in {*named, *map(atlas_name, named)} if path in self._folder.art}
