from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def next_url(request: HttpRequest, otherwise: str) -> str:
    """The request's `next` if it is a path on this site, or else the URL with that name."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    on_this_site = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if on_this_site else reverse(otherwise)
