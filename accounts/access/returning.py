"""Where to send someone back to."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def _on_this_site(path: str, otherwise: str) -> str:
    is_safe = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_safe else reverse(otherwise)


def next_url(request: HttpRequest, otherwise: str) -> str:
    """The request's `next` if it is a path on this site, or else the URL with that name."""
    return _on_this_site(request.POST.get("next") or request.GET.get("next", ""), otherwise)


def previous_url(request: HttpRequest, otherwise: str) -> str:
    """The page of this site that the request was made from, or else the URL with that name."""
    page = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, {request.get_host()}):
        return reverse(otherwise)
    return _on_this_site(urlsplit(page)._replace(scheme="", netloc="").geturl(), otherwise)
