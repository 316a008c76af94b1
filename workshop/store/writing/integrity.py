"""Rules that span records, judged on the draft as a batch would leave it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.kinds import DEFAULT_MAP, KINDS, PART_KINDS, TUNING_ID
from workshop.models import UPLOAD_TABLES, Action
from workshop.specs import UploadHash
from workshop.store.draft import Draft
from workshop.store.renames import folded_key
from workshop.store.results import ChangeResult
from workshop.store.tables import among
from workshop.store.writing.changes import Cause, Problem

USERS_LISTED = 10


def integrity_problems(draft: Draft, outcomes: list[ChangeResult]) -> Iterator[Problem]:
    by_kind = defaultdict(list)
    for outcome in outcomes:
        if outcome.action:
            by_kind[outcome.kind.key].append(outcome)
    for kinds in [PART_KINDS, *((key,) for key in by_kind if key not in PART_KINDS)]:
        yield from _repeated(
            draft, "id", "id_key", kinds, [outcome for key in kinds for outcome in by_kind.get(key, ())]
        )
    yield from _repeated(draft, "index", "index", ("status",), by_kind.get("status", []))
    for outcome in by_kind.get("tuning", ()):
        if outcome.action == Action.DELETE or outcome.id != TUNING_ID:
            yield _problem(outcome, "id", _("There is exactly one tuning record, with the id “tuning”."))
    for outcome in by_kind.get("map", ()):
        if (outcome.id if outcome.action == Action.DELETE else outcome.before.get("id")) == DEFAULT_MAP:
            message = _("Fights use this map unless told otherwise, so it stays and keeps its id.")
            yield _problem(outcome, "id", message, Cause.CONFLICT)
    touched = {outcome.uid: outcome for outcome in outcomes}
    for of_kind in by_kind.values():
        for held_in in UPLOAD_TABLES:
            yield from _missing_uploads(of_kind, held_in)
        yield from _still_used(draft, [outcome for outcome in of_kind if outcome.action == Action.DELETE], touched)


def _problem(outcome: ChangeResult, name: str, message: str, cause: Cause = Cause.INVALID) -> Problem:
    return Problem(outcome.index, outcome.kind.key, outcome.id, name, message, cause)


def _sets(outcome: ChangeResult, name: str) -> bool:
    return bool(outcome.values[name]) and (outcome.action == Action.CREATE or name in outcome.before)


def _repeated(
    draft: Draft, name: str, column: str, kinds: tuple[str, ...], outcomes: list[ChangeResult]
) -> Iterator[Problem]:
    claims = [(folded_key(outcome.values[name]), outcome) for outcome in outcomes if _sets(outcome, name)]
    released = {outcome.uid for outcome in outcomes if outcome.action == Action.DELETE or name in outcome.before}
    holders: dict[Any, dict[str, Any]] = {
        found[column]: {"kind": KINDS[kind].label, "id": found["id"]}
        for kind in kinds
        for found in draft.select(KINDS[kind], [column, "id"], {key for key, _outcome in claims}, column)
        if found["uid"] not in released
    }
    for key, outcome in claims:
        if key in holders:
            yield _problem(outcome, name, _("Already taken by %(kind)s “%(id)s”.") % holders[key])
        holders[key] = {"kind": outcome.kind.label, "id": outcome.id}


def _missing_uploads(outcomes: list[ChangeResult], held_in: type[UploadHash]) -> Iterator[Problem]:
    names = [name for name, spec in outcomes[0].kind.specs.items() if isinstance(spec, held_in)]
    claims = [(outcome, name) for outcome in outcomes for name in names if _sets(outcome, name)]
    claimed = {outcome.values[name] for outcome, name in claims}
    pieces = among(UPLOAD_TABLES[held_in].objects.all(), "hash", claimed)
    stored = {digest for piece in pieces for digest in piece.values_list("hash", flat=True)}
    for outcome, name in claims:
        if outcome.values[name] not in stored:
            yield _problem(outcome, name, str(held_in.unknown))


def _still_used(draft: Draft, deleted: list[ChangeResult], touched: dict[str, ChangeResult]) -> Iterator[Problem]:
    if not deleted:
        return
    users = defaultdict(list)
    for use in draft.uses_of(deleted[0].kind, {outcome.uid for outcome in deleted}):
        after = touched.get(use.record["uid"])
        if after is None or (
            after.action != Action.DELETE and use.target_uid in use.spec.keys(after.values[use.spec.name])
        ):
            users[use.target_uid].append(f"{use.kind.label} {use.record['id']}")
    for uid, names in users.items():
        listed = ", ".join(names[:USERS_LISTED]) + ("…" if len(names) > USERS_LISTED else "")
        yield _problem(touched[uid], "", _("Still used by: %(users)s.") % {"users": listed}, Cause.CONFLICT)
