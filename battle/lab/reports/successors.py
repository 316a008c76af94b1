"""What has become of a report's records. They are followed by uid, since an id can change or pass to another."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from battle.lab.studies.tools.fields import Varied
from battle.previews.guests import WithGuests, guest_in, is_guest
from workshop.content.catalogue import Catalogue, Entry, tags_among
from workshop.content.diff import RecordChange, compare
from workshop.content.kinds import KINDS
from workshop.content.loadout_keys import is_loadout_key, key_of
from workshop.content.loadouts import Loadout, converted
from workshop.specs import Invalid, Referring, Spec
from workshop.specs.text import title
from workshop.store.draft import Draft


class Deleted(Invalid):
    def __init__(self, entry: Entry) -> None:
        super().__init__(_("“%(name)s” has been deleted since the report was made.") % {"name": title(entry)})


class Successors:
    def __init__(self, frozen: Catalogue, draft: Draft) -> None:
        self.frozen, self.draft = frozen, draft

    def of(self, kind: str, entry: Entry) -> Entry | None:
        return self.draft.every(kind).by("uid").get(entry["uid"])

    def record(self, kind: str, key: str) -> dict[str, Any]:
        """For record.html, which links to it while the draft has it."""
        entry = self.frozen.entry(kind, key)
        return {"kind": kind, "entry": entry, "saved": self.of(kind, entry)}

    def key(self, kind: str, key: Any, by: str = "id") -> Any:
        """Raises Invalid."""
        return self._successor(kind, WithGuests(self.frozen).entry(kind, key, by))[by]

    def _successor(self, kind: str, entry: Entry) -> Entry:
        """A loadout follows its items, and a shared build is as its owner has it now."""
        if is_loadout_key(entry["id"]):
            return guest_in(self.draft, key_of(Loadout.of(converted(entry, self.key))))
        if is_guest(entry["id"]):
            return guest_in(self.draft, entry["id"])
        if (successor := self.of(kind, entry)) is None:
            raise Deleted(entry)
        return successor

    def value(self, spec: Spec, value: Any) -> Any:
        """A field's value, as the draft would hold it. Raises Deleted."""
        if not isinstance(spec, Referring):
            return value
        return spec.converted(value, lambda key: self.key(spec.target, key, KINDS[spec.target].ref_key))

    def field(self, path: str) -> Varied:
        """Raises Invalid."""
        varied = Varied.at(self.frozen, path)
        return Varied(varied.kind, self._successor(varied.kind.key, varied.entry), varied.spec)

    def changes(self, whole: Sequence[str] = ()) -> list[RecordChange]:
        """Of the kinds in `whole`, a new record is a change too."""
        uids = {kind: self._uids(kind) for kind in KINDS}
        for kind in whole:
            uids[kind] |= {entry["uid"] for entry in self.draft.every(kind)}
        # A new recipe joins a fight without any record naming it.
        if tags := tags_among(self.frozen.every("spell")):
            uids["resonance"] |= {recipe["uid"] for recipe in self.draft.recipes_among(tags)}
        return compare(self.frozen, self.draft, uids)

    def _uids(self, kind: str) -> set[str]:
        records = (entry for entry in self.frozen.every(kind) if kind != "build" or not is_guest(entry["id"]))
        return {entry["uid"] for entry in records if entry["uid"]}
