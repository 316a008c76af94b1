"""Branches as the tests of previews and the lab need them."""

from workshop.models import Origin
from workshop.store.branches.closing import delete_branch
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.opening import open_draft
from workshop.store.writing import Change, write


def change_in(branch_name, kind, record_id, /, **values):
    """Makes the record if the branch lacks it."""
    draft = open_draft(branch_name)
    entry = draft.get(kind, record_id)
    change = Change(kind, values, entry["uid"]) if entry else Change(kind, {"id": record_id, **values})
    write(draft, None, [change], Origin.API)


def blade_branch(name, /, **values):
    create_branch(Draft(), None, name)
    change_in(name, "weapon", "basic_blade", **values)
    return name


def drop_branch(name):
    delete_branch(open_draft(name), None)
