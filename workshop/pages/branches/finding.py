"""Finds the branch that an address means, and answers for one that has been closed meanwhile."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access.scripted import from_script, plain_answer
from workshop.models import Branch
from workshop.store.branches.draft import BranchDraft
from workshop.store.branches.names import NoSuchBranch

Numbered = Callable[[HttpRequest, int], HttpResponse]


def gone(request: HttpRequest, message: str) -> HttpResponse:
    if from_script(request):
        return plain_answer(message, 404)
    return render(request, "workshop/branches/gone.html", {"message": message}, status=404)


def any_branch(view: Callable[[HttpRequest, Branch], HttpResponse]) -> Numbered:
    """Open or merged."""

    @wraps(view)
    def with_branch(request: HttpRequest, number: int) -> HttpResponse:
        branches = Branch.objects.filter(pk=number)
        try:
            if branch := branches.first():
                return view(request, branch)
        except NoSuchBranch:
            if merged := branches.first():
                message = _("%(name)s has been merged already.") % {"name": merged.name}
                if from_script(request):
                    return gone(request, message)
                messages.info(request, message)
                return redirect("branch_by_number", number)
        return gone(request, _("This branch has been deleted."))

    return with_branch


def open_branch(view: Callable[[HttpRequest, BranchDraft], HttpResponse]) -> Numbered:
    @wraps(view)
    def with_draft(request: HttpRequest, branch: Branch) -> HttpResponse:
        if branch.merged_at:
            raise NoSuchBranch(branch.name)
        return view(request, BranchDraft(branch))

    return any_branch(with_draft)
