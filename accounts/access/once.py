"""Makes a page's action happen once. A request that is sent again gets the first one's answer, cookies and all."""

import hashlib
import time
from base64 import urlsafe_b64encode
from datetime import timedelta

import orjson
from cryptography.fernet import Fernet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.access.middleware import Handler
from accounts.access.scripted import from_script, plain_answer
from accounts.models import Tap

REMEMBERED_FOR = timedelta(minutes=5)
LONGEST_WAIT, SECONDS_BETWEEN_LOOKS = 20.0, 0.05


def answer_once(get_response: Handler) -> Handler:
    """Goes outside the session's middleware, so that the repeat of a sign-up is signed in too."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if not _is_marked(request):
            return get_response(request)
        digest = salted_hmac(__name__, _all_that_was_sent(request), algorithm="sha512").digest()
        # An answer may hold a session or a new token, so only the same request can unseal it.
        key, seal = digest[:32].hex(), Fernet(urlsafe_b64encode(digest[32:]))
        Tap.objects.filter(made_at__lt=timezone.now() - REMEMBERED_FOR).delete()
        deadline = time.monotonic() + LONGEST_WAIT
        while time.monotonic() < deadline:
            tap, is_first = Tap.objects.get_or_create(key=key)
            if is_first:
                return _remembered(get_response(request), key, seal)
            if tap.answer:
                return _unpacked(seal.decrypt(tap.answer))
            time.sleep(SECONDS_BETWEEN_LOOKS)
        return _still_working(request)

    return respond


def _is_marked(request: HttpRequest) -> bool:
    """A form's CSRF token is masked afresh for each page drawn, and a script sends a key of its own."""
    if request.method != "POST" or request.path.startswith("/api/"):
        return False
    return "Idempotency-Key" in request.headers or "csrfmiddlewaretoken" in request.POST


def _all_that_was_sent(request: HttpRequest) -> bytes:
    """But for the cookies, which the first answer may have changed. The origin keeps other sites from repeating it."""
    headers = [request.headers.get(name) for name in ("Origin", "Idempotency-Key", "X-CSRFToken")]
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((field, upload.name, hashlib.file_digest(upload, "sha256").hexdigest()))
            upload.seek(0)
    return ascii([request.get_full_path(), headers, list(request.POST.lists()), files]).encode()


def _remembered(response: HttpResponseBase, key: str, seal: Fernet) -> HttpResponseBase:
    """A refusal changed nothing, so its request may be tried again."""
    tap = Tap.objects.filter(key=key)
    if isinstance(response, HttpResponse) and response.status_code < 400:
        tap.update(answer=seal.encrypt(_packed(response)).decode())
    else:
        tap.delete()
    return response


def _packed(response: HttpResponse) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return orjson.dumps([response.status_code, dict(response.headers), cookies]) + b"\n" + response.content


def _unpacked(packed: bytes) -> HttpResponse:
    head, content = packed.split(b"\n", 1)
    status, headers, cookies = orjson.loads(head)
    if "Location" in headers:
        response: HttpResponse = HttpResponseRedirect(headers["Location"], status=status, headers=headers)
    else:
        response = HttpResponse(content, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


def _still_working(request: HttpRequest) -> HttpResponse:
    heading, advice = _("That was already sent, and has no answer yet."), _("See whether it worked, then try again.")
    if from_script(request):
        return plain_answer(f"{heading} {advice}", 503)
    context = {"status": 503, "heading": heading, "advice": advice, "LANGUAGE_CODE": get_language()}
    return HttpResponse(
        render_to_string("site/errors/error.html", {**context, "frame": "site/errors/bare.html"}), status=503
    )
