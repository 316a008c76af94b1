"""Tells a page's own requests from a browser's navigation."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails


def from_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def from_script(request: HttpRequest) -> bool:
    return from_htmx(request) or "X-Requested-With" in request.headers


def plain_answer(text: object, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    """Never markup. A page's script shows a failure that comes like this as it is."""
    return HttpResponse(str(text), "text/plain; charset=utf-8", status, headers=headers)


class VaryOnHtmx(MiddlewareMixin):
    """One URL may give a page or a fragment of it. Without this, Back can show the cached fragment alone."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        patch_vary_headers(response, ["HX-Request"])
        return response
