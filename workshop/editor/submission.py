from typing import Any
from uuid import UUID

import orjson
from django.core.exceptions import BadRequest
from django.http import QueryDict

from workshop.catalogue import Entry
from workshop.draft import versioned_entries
from workshop.editor.inputs import mark, typed_value
from workshop.kinds import Kind
from workshop.specs import Invalid
from workshop.writing import Change

UNSAVED_ID = "_unsaved"


class Submission:
    """A record's form as posted. Only touched fields count, so the others keep their exact stored values."""

    def __init__(self, kind: Kind, form: QueryDict) -> None:
        self.kind = kind
        try:
            self.uid, copied = (str(UUID(uid)) if (uid := form.get(name)) else None for name in ("_uid", "_copy"))
            self.version = int(form["_version"]) if self.uid else None  # type: ignore[arg-type]
            marks = dict(orjson.loads(form.get("_marks") or "{}"))
        except (KeyError, TypeError, ValueError):
            raise BadRequest("This is not an editor's form.") from None
        self.saved, self.original = self._read(self.uid), self._read(copied)
        self.touched: dict[str, Any] = {}
        self.errors: dict[str, str] = {}
        for name, spec in kind.specs.items():
            texts = form.getlist(name)
            if mark(texts) != marks[name] if name in marks else texts:
                try:
                    self.touched[name] = typed_value(spec, texts)
                except Invalid as error:
                    self.errors[name] = str(error)
        if not self.errors:
            self.errors.update(kind.model.problems(self.entry))

    def _read(self, uid: str | None) -> Entry | None:
        return next(iter(versioned_entries(self.kind, self.kind.records.filter(uid=uid))), None) if uid else None

    @property
    def _start(self) -> dict[str, Any]:
        start = self.saved or self.original or self.kind.defaults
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
