from django import template
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.phrases import worded
from accounts.resources import RESOURCE_NAMES
from accounts.wallet import balances

register = template.Library()
register.filter(worded)
register.filter(balances)


@register.filter
def resource_name(resource: str) -> StrOrPromise:
    return RESOURCE_NAMES[resource]


@register.filter
def unread_notices(user: User) -> int:
    return user.notices.filter(read=False).count()
