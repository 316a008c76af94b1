"""The admins' page."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access.guards import admins_only, user_of
from accounts.models import Invitation, Role, SitePolicy, User
from accounts.models.user import TEAM_ROLES
from accounts.pages.forms import InvitationForm, RoleForm
from accounts.pages.passwords import link_to, reset_path
from accounts.players.locking import players_locked
from accounts.players.membership import INVITATION_LASTS, MADE_RESET_LINK, change_role, invite, open_invitations
from accounts.players.moderation.log import log_act
from accounts.players.phrases import phrase
from accounts.players.refusals import NotAllowed
from accounts.players.search import LONGEST_SEARCH, named_like

NEWEST = 10


@admins_only
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), None
    if form.is_valid():
        with players_locked():
            secret = invite(user_of(request), **form.cleaned_data)
            text = phrase(_("Made an invitation: %(role)s"), role=form.instance.get_role_display())
            log_act(user_of(request), text, reason=form.instance.note)
        form, link = InvitationForm(), link_to(request, reverse("invitation", args=[secret]))
    search = request.GET.get("q", "").strip()[:LONGEST_SEARCH]
    team = User.objects.filter(role__in=TEAM_ROLES)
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
        with players_locked():
            old = person.get_role_display()
            change_role(person, form.cleaned_data["role"])
            if (new := person.get_role_display()) != old:
                log_act(user_of(request), phrase(_("Changed a role: %(old)s → %(new)s"), old=old, new=new), person)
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
    log_act(user_of(request), phrase(MADE_RESET_LINK), person)
    days = settings.PASSWORD_RESET_TIMEOUT // (24 * 3600)
    context = {"person": person, "link": link_to(request, reset_path(person)), "days": days}
    return render(request, "accounts/people.html#reset_link", context)


@admins_only
@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    with players_locked():
        if invitation := Invitation.objects.filter(id=invitation_id).first():
            invitation.delete()
            text = phrase(_("Revoked an invitation: %(role)s"), role=invitation.get_role_display())
            log_act(user_of(request), text, reason=invitation.note)
    return redirect("people")


@admins_only
@require_POST
def set_sign_up(request: HttpRequest) -> HttpResponse:
    is_open = "open" in request.POST
    with players_locked():
        if SitePolicy.current().sign_up_open != is_open:
            SitePolicy.objects.update_or_create(pk=1, defaults={"sign_up_open": is_open})
            log_act(user_of(request), phrase(_("Opened sign-up") if is_open else _("Closed sign-up")))
    return redirect("people")
