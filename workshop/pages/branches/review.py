"""A branch's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.access.guards import team_only


@team_only
def review(request: HttpRequest, name: str) -> HttpResponse:
    return redirect(f"/b/{name}/workshop/activity/")
