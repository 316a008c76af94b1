"""What an export does with the entries of a game's file that it lacks."""

from collections.abc import Callable, Collection, Iterable

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.exchange.reading import listed
from workshop.models import Origin
from workshop.specs.scalars import ID
from workshop.store.draft import Draft
from workshop.store.tables import among

REVERSALS = (Origin.UNDO, Origin.RESTORE, Origin.ROLLBACK, Origin.MOVE)


def once_ours(draft: Draft, kind: Kind, ids: Iterable[object], is_same: Callable[[Entry], bool]) -> set[str]:
    """The ids that a designer has since deleted, renamed or made a test build, and whose entry is as it was here.

    An undone import deletes records too, but those were never meant to leave the game.
    """
    gone = {key for key in ids if _is_id(key)}
    gone -= {found["id"] for found in draft.find(kind.key, gone) if not found.get("is_test")}
    revisions = [
        revision
        for piece in among(draft.revisions.filter(kind=kind.key).order_by("pk"), "record_id", gone)
        for revision in piece.values_list("record_id", "batch__origin", "values")
    ]
    last_origin = {key: origin for key, origin, _values in revisions}
    past = [values for key, _origin, values in revisions if last_origin[key] not in REVERSALS]
    return {values["id"] for values in draft.with_public_keys(kind, past) if is_same(values)}


def _is_id(key: object) -> bool:
    return isinstance(key, str) and ID.fullmatch(key) is not None


def leftover_notes(file: str, kept: Collection[object], removed: Collection[object]) -> list[str]:
    forms = (
        (kept, _("%(file)s keeps entries that this export lacks: %(ids)s.")),
        (removed, _("Removed from %(file)s, since they came from this site and the export lacks them: %(ids)s.")),
    )
    return [form % {"file": file, "ids": listed(sorted(map(str, ids)))} for ids, form in forms if ids]
