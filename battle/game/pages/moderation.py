"""Reporting a build, and taking one down."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access.guards import admins_only, signed_in
from accounts.models import Aspect, User
from accounts.pages.moderation.measures import AdminMeasure, measure_page
from accounts.pages.reporting import report_page
from battle.game.ladder import takedowns


@signed_in
def report_build(request: HttpRequest, pk: int) -> HttpResponse:
    owner, words = takedowns.reportable_or_404(pk)
    return report_page(request, owner, [Aspect.BUILD], reverse("build", args=[pk]), words, pk)


@admins_only
def take_down_build(request: HttpRequest, identity: UUID, number: int) -> HttpResponse:
    owner = get_object_or_404(User, pk=identity)
    takedowns.require_known(owner, number)
    measure = AdminMeasure(
        _("Take down the build"),
        _(
            "It loses its name and note, in replays and copies too, and becomes private. "
            "They cannot share a build or reword a shared one for a week."
        ),
        partial(takedowns.take_down_build, number=number),
    )
    return measure_page(request, owner, measure, "\n".join(takedowns.words_of(owner, number)))
