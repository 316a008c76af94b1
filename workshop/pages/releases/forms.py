"""What the forms that publish, move and roll back have in common."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from workshop.models import Release
from workshop.specs import Invalid
from workshop.store.releases import publishing

CHANGES_A_PAGE = 100


def notes_in(form: QueryDict) -> tuple[str, str, str]:
    return form.get("note", ""), form.get("note_zh", ""), form.get("note_nl", "")


def cause_and_status(error: Invalid) -> tuple[str, int]:
    return str(error), 409 if isinstance(error, publishing.Outdated) else 422


def announce(request: HttpRequest, release: Release) -> HttpResponse:
    messages.success(request, _("Players now have release %(number)d.") % {"number": release.number})
    return HttpResponseClientRedirect(reverse("release", args=[release.number]))
