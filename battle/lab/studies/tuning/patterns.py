"""Paths in which `*` stands for any kind, id or field. They say what may move and what is locked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass, replace

from django.utils.translation import gettext as _

from battle.lab.studies.base import BadSetting, blaming
from battle.lab.studies.tools.fields import Varied
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, kind_named
from workshop.specs import Invalid
from workshop.specs.base import plain, quoted
from workshop.specs.scalars import read_id, read_text
from workshop.specs.text import title

ANY = "*"


@dataclass(frozen=True)
class Pattern:
    kind: str = ANY
    id: str = ANY
    field: str = ANY

    @classmethod
    def read(cls, raw: object) -> "Pattern":
        """Raises Invalid for a kind or a field that does not exist."""
        match plain(read_text(raw, 200)).split("."):
            case [kind, field] if kind.lower() == "tuning":
                key = ANY
            case [kind, key, field]:
                key = key if key == ANY else read_id(key)
            case _:
                raise Invalid(_("%(value)s should look like KIND.ID.FIELD or tuning.FIELD.") % {"value": quoted(raw)})
        if kind != ANY:
            found = kind_named(kind)
            return cls(found.key, key, field if field == ANY else found.spec_named(field).name)
        if field != ANY and not any(field.lower() in each.specs for each in KINDS.values()):
            raise Invalid(_("No kind has a field %(field)s.") % {"field": quoted(field)})
        return cls(kind, key, field.lower())

    def __str__(self) -> str:
        return f"tuning.{self.field}" if self.kind == "tuning" else ".".join(astuple(self))

    @property
    def _names_a_record(self) -> bool:
        return ANY not in (self.kind, self.id)

    def following(self, present_id: Callable[[str, str], str]) -> "Pattern":
        """`present_id` takes the kind and id of a record that may have been renamed."""
        return replace(self, id=present_id(self.kind, self.id)) if self._names_a_record else self

    def label(self, library: Library) -> str:
        return self.label_for(library.get(self.kind, self.id) if self._names_a_record else None)

    def label_for(self, entry: Entry | None) -> str:
        """In words where it can be. `entry` is the record that it names."""
        if self.kind == self.id == ANY:
            labels = {str(kind.specs[self.field].label) for kind in KINDS.values() if self.field in kind.specs}
            return labels.pop() if len(labels) == 1 else str(self)
        if self.kind == ANY or (self.id != ANY and entry is None):
            return str(self)
        kind = KINDS[self.kind]
        what = title(entry) if entry and self.id != ANY else kind.plural
        return str(what) if self.field == ANY else f"{what} · {kind.specs[self.field].label}"

    def matches(self, varied: Varied) -> bool:
        return (
            self.kind in (ANY, varied.kind.key)
            and self.id in (ANY, varied.entry["id"])
            and self.field in (ANY, varied.spec.name)
        )

    def check_record(self, library: Library) -> None:
        """Raises Invalid if the record that it names is not there."""
        if self.id == ANY:
            return
        if self.kind != ANY:
            library.entry(self.kind, self.id)
        elif not any(self.field in (ANY, *kind.specs) and library.get(key, self.id) for key, kind in KINDS.items()):
            raise Invalid(_("%(pattern)s matches nothing.") % {"pattern": self})


def movable(fields: Iterable[Varied], vary: Sequence[str], lock: Sequence[str]) -> list[Varied]:
    """Those of the fields that `vary` matches, or all if it is empty, less those that `lock` matches."""
    wanted, locked = ([Pattern.read(text) for text in texts] for texts in (vary or [str(Pattern())], lock))
    return [
        varied
        for varied in fields
        if any(pattern.matches(varied) for pattern in wanted) and not any(pattern.matches(varied) for pattern in locked)
    ]


def check_patterns(library: Library, fields: Sequence[Varied], vary: Sequence[str], lock: Sequence[str]) -> None:
    """`fields` are those that the goal can move. A lock may name any other, which is safe. Raises BadSetting."""
    for setting, texts in (("vary", vary), ("lock", lock)):
        for pattern in map(Pattern.read, texts):
            with blaming(setting):
                pattern.check_record(library)
                if setting == "vary" and not any(map(pattern.matches, fields)):
                    message = _("%(pattern)s matches no number that Tune can move in these builds.")
                    raise Invalid(message % {"pattern": pattern})
    if not movable(fields, vary, lock):
        raise BadSetting("lock", _("Every number that could move is locked."))
