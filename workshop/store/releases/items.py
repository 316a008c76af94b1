"""Finds the unpublished changes that a command or an API call names."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from workshop.content.catalogue import Missing
from workshop.content.kinds import TUNING_ID, kind_named
from workshop.specs import Invalid
from workshop.specs.base import quoted
from workshop.store.draft import Draft
from workshop.store.releases.changes import unpublished_changes
from workshop.store.releases.current import released_catalogue


def uids_named(draft: Draft, items: Iterable[str]) -> set[str]:
    """Each item is `KIND.ID`, by the id in the draft or else in the release. Raises Invalid."""
    changed, released = {change.uid for change in unpublished_changes(draft)}, released_catalogue()
    uids = set()
    for item in items:
        kind_key, _point, record_id = ("tuning.tuning" if item == TUNING_ID else item).partition(".")
        if not record_id or "." in record_id:
            raise Invalid(_("%(value)s should look like KIND.ID.") % {"value": quoted(item)})
        kind = kind_named(kind_key).key
        found = [entry for side in (draft.catalogue(), released) if (entry := side.get(kind, record_id))]
        if not found:
            raise Missing(kind, record_id)
        if uid := next((entry["uid"] for entry in found if entry["uid"] in changed), None):
            uids.add(uid)
        elif found[0].get("is_test"):
            raise Invalid(_("%(item)s is a test build, which players never get.") % {"item": item})
        else:
            raise Invalid(_("%(item)s has no unpublished change.") % {"item": item})
    return uids
