from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.phrases import worded
from accounts.presence import MINUTE
from accounts.resources import RESOURCE_NAMES
from accounts.wallet import balances

register = template.Library()
register.filter(worded)
register.filter(balances)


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
    return user.notices.filter(read=False).count()
