import re
from functools import cached_property
from typing import Any
from uuid import UUID

import orjson
from django.core.exceptions import BadRequest
from django.http import QueryDict

from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS, Kind
from workshop.models import Revision
from workshop.pages.editor.inputs import mark, typed_value
from workshop.specs import Invalid
from workshop.specs.formulas import BadFormula
from workshop.specs.references import MOST_TRAITS
from workshop.specs.scalars import UID
from workshop.store.draft import Draft
from workshop.store.renames import free_id, with_present_ids
from workshop.store.writing import Change

UNSAVED_ID = "_unsaved"


class Submission:
    """A record's form as posted. Only touched fields count, so the others keep their exact stored values."""

    def __init__(self, draft: Draft, kind: Kind, form: QueryDict, key: str = "") -> None:
        """A trait's card in its owner's form has a `key`, which is or will be its uid."""
        self.draft, self.kind, self.key, self.prefix = draft, kind, key, key and f"{key}-"
        try:
            self.uid, copied = (str(UUID(uid)) if (uid := form.get(name)) else None for name in ("_uid", "_copy"))
            self.version = int(form["_version"]) if self.uid or copied else None  # type: ignore[arg-type]
            marks = dict(orjson.loads(form.get("_marks") or "{}"))
        except (KeyError, TypeError, ValueError):
            raise BadRequest("This is not an editor's form.") from None
        self._shown_uid = self.uid or copied
        self.saved = self._read(self.uid)
        self.touched: dict[str, Any] = {}
        self.errors: dict[str, str] = {}
        self.places: dict[str, tuple[int, int]] = {}
        """Where in a formula its mistake is."""
        for name, spec in kind.specs.items():
            texts = form.getlist(name)
            if mark(texts) != marks[name] if name in marks else texts:
                try:
                    self.touched[name] = typed_value(spec, texts)
                except Invalid as error:
                    self.errors[name] = str(error)
                    if isinstance(error, BadFormula):
                        self.places[name] = error.start, error.end
        self.touched = with_present_ids(draft, kind, self.touched)
        self.cards = _cards_in(draft, form) if "traits" in kind.specs else []
        if not self.errors:
            self.errors.update(kind.model.problems(self.entry))

    def _read(self, uid: str | None) -> Entry | None:
        return next(iter(self.draft.versioned(self.kind, [uid])), None) if uid else None

    @property
    def is_outdated(self) -> bool:
        return self.saved is not None and self.saved["version"] != self.version

    @cached_property
    def shown_revision(self) -> Revision | None:
        """The version of the record, or of the one being copied, that the form was drawn from."""
        if not (self._shown_uid and self.version):
            return None
        return self.draft.revisions.filter(kind=self.kind.key, record_uid=self._shown_uid, version=self.version).first()

    @cached_property
    def _start(self) -> dict[str, Any]:
        """What the untouched fields show, whatever has been saved since."""
        start = self.saved or self.kind.defaults
        if (self.saved is None or self.is_outdated) and self.shown_revision:
            [start] = self.draft.with_public_keys(self.kind, [self.shown_revision.values])
        return {name: start[name] for name in self.kind.stored_specs}

    @property
    def entry(self) -> Entry:
        """The record as typed, under the keys by which other records know it now."""
        keys = {name: self.saved[name] for name in ("uid", "id", self.kind.ref_key)} if self.saved else {}
        entry = {**self._start, **self.touched, "uid": self.key, "id": self.key or UNSAVED_ID, **keys}
        if "traits" in self.touched:
            entry["traits"] = [self._id_of(key) if isinstance(key, UUID) else key for key in entry["traits"]]
        return entry

    @property
    def named_entry(self) -> Entry:
        """A new record's stand-in for an id must not show."""
        entry = self.entry
        name = entry["name"] or entry["name_zh"] or (entry["id"] if self.saved else str(self.kind.label))
        return {**entry, "name": name}

    def _id_of(self, trait: UUID) -> str:
        """A new trait goes by its key."""
        return str((self.draft.get("trait", str(trait), "uid") or {}).get("id", trait))

    @property
    def records(self) -> list["Submission"]:
        """Itself and its traits' cards."""
        return [self, *self.cards]

    @property
    def all_errors(self) -> dict[str, str]:
        """By the names of the inputs."""
        return {one.prefix + name: message for one in self.records for name, message in one.errors.items()}

    @cached_property
    def changes(self) -> list[tuple["Submission", Change]]:
        """One batch for the record and its traits. A new trait without an id is named after the two of them."""
        changes, owner_id = [(self, self.change)], self.touched.get("id") or self.entry["id"]
        taken = {card.touched["id"].lower() for card in self.cards if "id" in card.touched}
        for card in (card for card in self.cards if card.touched):
            change = card.change
            if not card.uid and "id" not in card.touched:
                name = "_".join(re.findall("[a-z0-9]+", card.entry["name"].lower())) or card.entry["effect"]
                free = free_id(self.draft, "trait", f"{owner_id[:32]}_{name[:24]}", card.key, besides=taken)
                taken.add(free.lower())
                change.values = {**change.values, "id": free}
            changes.append((card, change))
        return changes

    @property
    def change(self) -> Change:
        if self.uid:
            return Change(self.kind.key, self.touched, self.uid, self.version)
        return Change(self.kind.key, {**self._start, "imported": {}, **self.touched}, self.key or None)


def _cards_in(draft: Draft, form: QueryDict) -> list[Submission]:
    """Of the traits that the form lists. A card's inputs are named as a trait's own, with its key put in."""
    cards = []
    for key in list(dict.fromkeys(found[0] for found in UID.finditer(form.get("traits", ""))))[:MOST_TRAITS]:
        own = QueryDict(mutable=True)
        for name, texts in form.lists():
            if name.removeprefix("_").startswith(f"{key}-"):
                own.setlist(name.replace(f"{key}-", "", 1), texts)
        if "_marks" in own:
            cards.append(Submission(draft, KINDS["trait"], own, key))
    return cards
