from datetime import datetime, timedelta

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import Board, SeasonPlace, User
from accounts.models.resources import RESOURCE_NAMES
from accounts.players.notices import notices_of
from accounts.players.phrases import worded
from accounts.players.presence import MINUTE
from accounts.players.progress import figures_of
from accounts.players.seasons import places_of
from accounts.players.wallet import balances

register = template.Library()
register.filter(worded)
register.filter(balances)
register.filter(figures_of)
WAYS_IN = ("sign_in", "sign_up", "first_admin", "forgot_password", "password_reset_confirm")
RESULT_SHOWN_FOR = timedelta(days=7)


@register.filter
def sign_in_url(request: HttpRequest) -> str:
    """Leads back to this page, or from one of the ways in to wherever that was going."""
    is_way_in = request.resolver_match and request.resolver_match.url_name in WAYS_IN
    page = request.GET.get("next") if is_way_in else request.get_full_path()
    return reverse("sign_in", query={"next": page} if page else None)


@register.filter
def resource_name(resource: str) -> StrOrPromise:
    return RESOURCE_NAMES[resource]


@register.filter
def ago(moment: datetime) -> str:
    """In the largest unit alone, to fit a phone's row."""
    now = timezone.now()
    if now - moment < MINUTE:
        return _("Just now")
    return _("%(time)s ago") % {"time": timesince(moment, now, depth=1)}


@register.filter
def unread_notices(user: User) -> int:
    return notices_of(user).filter(read=False).count()


@register.inclusion_tag("accounts/season_result.html")
def season_result(user: User) -> dict[str, SeasonPlace | None]:
    recent = places_of(user).filter(board=Board.RATING, season__ended_at__gt=timezone.now() - RESULT_SHOWN_FOR)
    return {"place": recent.first()}
