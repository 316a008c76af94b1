from functools import cached_property
from typing import Any
from uuid import UUID

import orjson
from django.core.exceptions import BadRequest
from django.http import QueryDict

from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.models import Revision
from workshop.pages.editor.inputs import mark, typed_value
from workshop.specs import Invalid
from workshop.store.draft import Draft
from workshop.store.renames import with_present_ids
from workshop.store.writing import Change

UNSAVED_ID = "_unsaved"


class Submission:
    """A record's form as posted. Only touched fields count, so the others keep their exact stored values."""

    def __init__(self, draft: Draft, kind: Kind, form: QueryDict) -> None:
        self.draft, self.kind = draft, kind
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
        for name, spec in kind.specs.items():
            texts = form.getlist(name)
            if mark(texts) != marks[name] if name in marks else texts:
                try:
                    self.touched[name] = typed_value(spec, texts)
                except Invalid as error:
                    self.errors[name] = str(error)
        self.touched = with_present_ids(draft, kind, self.touched)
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
        return {**self._start, **self.touched, "uid": "", "id": UNSAVED_ID, **keys}

    @property
    def change(self) -> Change:
        if self.uid:
            return Change(self.kind.key, self.touched, self.uid, self.version)
        return Change(self.kind.key, {**self._start, "imported": {}, **self.touched})
