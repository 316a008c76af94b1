"""Edits in a branch, or in the draft, as one person."""

from django.urls import reverse

from workshop.content.kinds import KINDS
from workshop.models import Origin
from workshop.store.branches.approvals import last_edit
from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft
from workshop.store.opening import open_draft
from workshop.store.writing import Change, write


class Editing:
    def __init__(self, row=None, user=None):
        self.row, self.user = row, user

    @property
    def draft(self):
        return open_draft(self.row and self.row.name)

    def by(self, user):
        return Editing(self.row, user)

    def uid(self, kind, record_id):
        return self.draft.versioned(KINDS[kind], [record_id], "id")[0]["uid"]

    def create(self, kind, record_id, /, **values):
        write(self.draft, self.user, [Change(kind, {"id": record_id, **values})], Origin.API)

    def update(self, kind, record_id, /, **values):
        write(self.draft, self.user, [Change(kind, values, self.uid(kind, record_id))], Origin.API)

    def delete(self, kind, record_id):
        write(self.draft, self.user, [Change(kind, uid=self.uid(kind, record_id), delete=True)], Origin.API)

    def url(self, name="branch_by_number"):
        return reverse(name, args=[self.row.pk])

    def approve(self, client):
        return client.post(self.url("approve_branch"), {"seen": last_edit(self.draft)}, follow=True)

    def merge(self, client, **form):
        return client.post(self.url("merge_branch"), {"seen": self.draft.stamp.batch, "merge": "", **form})


def start(name, user):
    return Editing(create_branch(Draft(), user, name), user)


def cells(*places, item="Obstacle"):
    return [{"grid_x": x, "grid_y": y, "item": item} for x, y in places]
