"""The admins' page."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access.guards import admins_only, user_of
from accounts.models import Invitation, Role, SitePolicy, User
from accounts.pages.forms import InvitationForm, RoleForm
from accounts.pages.passwords import link_to, reset_path
from accounts.players.membership import INVITATION_LASTS, change_role, invite, open_invitations
from accounts.players.refusals import NotAllowed
from accounts.players.search import LONGEST_SEARCH, named_like

NEWEST = 10


@admins_only
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), None
    if form.is_valid():
        secret = invite(user_of(request), **form.cleaned_data)
        form, link = InvitationForm(), link_to(request, reverse("invitation", args=[secret]))
    search = request.GET.get("q", "").strip()[:LONGEST_SEARCH]
    team = User.objects.filter(role__in=[Role.ADMIN, Role.DESIGNER, Role.ARTIST])
    # Filtered here: a condition on the role would have the database sort every player.
    newest = [user for user in User.objects.order_by("-created_at")[:NEWEST] if not user.is_team]
    context = {
        "form": form,
        "link": link,
        "days": INVITATION_LASTS.days,
        "invitations": open_invitations(),
        "team": sorted(team, key=lambda user: (Role.values.index(user.role), user.username_key)),
        "search": search,
        "players": named_like(User.objects.all(), search) if search else newest,
        "roles": Role.choices,
        "policy": SitePolicy.current(),
        "by_mail": settings.MAIL_IS_SET_UP,
    }
    return render(request, "accounts/people.html", context)


@admins_only
@require_POST
def set_role(request: HttpRequest, identity: UUID) -> HttpResponse:
    person, form = get_object_or_404(User, pk=identity), RoleForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    try:
        change_role(person, form.cleaned_data["role"])
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{person.username}: {person.get_role_display()}")
    return redirect("home" if person == request.user and not person.is_admin else "people")


@admins_only
@require_POST
@never_cache
def reset_link(request: HttpRequest, identity: UUID) -> HttpResponse:
    person = get_object_or_404(User, pk=identity)
    days = settings.PASSWORD_RESET_TIMEOUT // (24 * 3600)
    context = {"person": person, "link": link_to(request, reset_path(person)), "days": days}
    return render(request, "accounts/people.html#reset_link", context)


@admins_only
@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    Invitation.objects.filter(id=invitation_id).delete()
    return redirect("people")


@admins_only
@require_POST
def set_sign_up(request: HttpRequest) -> HttpResponse:
    SitePolicy(pk=1, sign_up_open="open" in request.POST).save()
    return redirect("people")
