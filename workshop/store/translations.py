"""Finds the translations whose source has changed since they were written.

History says what the source was, however the text came in, so the content itself carries no mark.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from django.db.models import QuerySet

from workshop.content.translating import Passage, passages, source_for
from workshop.models import Action, Origin, Revision, TranslationSource
from workshop.store.draft import Draft
from workshop.store.tables import among

SOURCE_FIELDS = ["name", "description", "note", "name_zh", "description_zh", "note_zh"]
TRANSLATED = {f"{field}_{code}": (field, code) for field in ("name", "description", "note") for code in ("zh", "nl")}
# These carry a text over from elsewhere, beside a source that its translator may never have seen.
CARRYING = {Origin.MERGE, Origin.MOVE, Origin.DRAFT, Origin.UNDO, Origin.RESTORE, Origin.ROLLBACK}

Sources = dict[tuple[str, str, str], list[str]]
"""By uid, field and text: what it was translated from, oldest first."""


def reviewed_passages(draft: Draft, language: str) -> list[Passage]:
    """Every text that has a source, with the stale ones marked."""
    found = list(passages(draft, language))
    if language == "en":
        return found
    # An index answers the inner query, so no other revision is read.
    updates = Revision.objects.filter(action=Action.UPDATE).values("pk")
    rewritten = Revision.objects.filter(pk__in=updates, before__has_any_keys=SOURCE_FIELDS)
    uids = {
        str(uid)
        for rows in (rewritten, TranslationSource.objects.all())
        for uid in rows.values_list("record_uid", flat=True).distinct()
    }
    doubtful = {place: one for place, one in enumerate(found) if one.entry["uid"] in uids and one.entry[one.spec.name]}
    uids = {one.entry["uid"] for one in doubtful.values()}
    sources = _from_history(uids) | _as_stated(uids)
    for place, one in doubtful.items():
        known = sources.get((one.entry["uid"], one.spec.name, one.text), [""])
        # Without a source at the time, it is the original.
        if {"", one.source, language == "nl" and source_for(one.entry, one.field, "en")}.isdisjoint(known):
            found[place] = replace(one, former_source=known[-1])
    return found


def note_sources(stated: Iterable[tuple[str, str, str, str]]) -> None:
    """Each is a uid, a field, its text, and the source that its translator had before them."""
    rows = [TranslationSource(record_uid=uid, field=name, text=text, source=seen) for uid, name, text, seen in stated]
    TranslationSource.objects.bulk_create(rows, batch_size=500)


def keep_sources(revisions: QuerySet[Revision]) -> None:
    """Of the translations written in a branch, whose history goes when it is merged."""
    written = revisions.exclude(batch__origin__in=CARRYING).order_by("batch")
    found = [
        (str(uid), own, values[own], source_for(values, field, language))
        for uid, action, values, before in written.values_list("record_uid", "action", "values", "before")
        for own, (field, language) in TRANSLATED.items()
        if values.get(own) and (own in before or action == Action.CREATE)
    ]
    stated = _as_stated({uid for uid, *_text in found})
    note_sources(one for one in found if one[:3] not in stated)


def _as_stated(uids: Collection[str]) -> Sources:
    sources: Sources = defaultdict(list)
    for piece in among(TranslationSource.objects.order_by("pk"), "record_uid", uids):
        for uid, field, text, source in piece.values_list("record_uid", "field", "text", "source"):
            sources[str(uid), field, text].append(source)
    return sources


def _from_history(uids: Collection[str]) -> Sources:
    """Of every branch, since a text keeps its source when it is carried over."""
    sources: Sources = defaultdict(list)
    for piece in among(Revision.objects.order_by("batch"), "record_uid", uids):
        for uid, values, before, origin in piece.values_list("record_uid", "values", "before", "batch__origin"):
            for own, (field, language) in TRANSLATED.items():
                if text := values.get(own):
                    known = sources[str(uid), own, text]
                    if not known or (own in before and origin not in CARRYING):
                        known.append(source_for(values, field, language))
    return sources
