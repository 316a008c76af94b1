"""Where a request or a command decides which content it means."""

from django.http import HttpRequest

from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.names import branch_named
from workshop.store.draft import Draft


def open_draft(branch_name: str | None = None) -> Draft:
    """That branch, or without a name the draft itself. Raises NoSuchBranch."""
    return Draft() if branch_name is None else BranchDraft(branch_named(branch_name))


def draft_of(request: HttpRequest) -> Draft:
    """The same one for the whole request. Call it only for the team. Raises NoSuchBranch."""
    if "_draft" not in vars(request):
        vars(request)["_draft"] = open_draft(getattr(request, "branch_name", None))
    draft: Draft = vars(request)["_draft"]
    return draft
