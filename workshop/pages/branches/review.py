"""A branch's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.access.guards import team_only
from workshop.models import Branch


@team_only
def review(request: HttpRequest, name: str) -> HttpResponse:
    return redirect(f"/b/{name}/workshop/activity/")


@team_only
def review_by_number(request: HttpRequest, number: int) -> HttpResponse:
    return redirect("branch", get_object_or_404(Branch, pk=number).name)
