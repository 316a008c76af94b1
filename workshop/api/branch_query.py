from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Field, Schema

from accounts.access.guards import on_team
from workshop.store.draft import Draft
from workshop.store.opening import open_draft


class InBranch(Schema):
    """The query of every operation that can work in a branch."""

    branch: str | None = Field(None, description="Work in this branch instead of the draft.")

    def open(self, request: HttpRequest) -> Draft:
        if not on_team(request):
            raise PermissionDenied
        return open_draft(self.branch)
