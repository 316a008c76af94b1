"""One concrete request, and who may make it."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from json import dumps
from urllib.parse import urlencode

from django.db import transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from accounts.access import rate_limits
from tests.images import upload

NOBODY = ()
ADMINS = ("admin",)
DESIGNERS = ("designer", *ADMINS)
TEAM = ("artist", *DESIGNERS)
OWNER = ("player",)
SIGNED_IN = (*OWNER, "stranger", *TEAM)
ANYONE = ("visitor", *SIGNED_IN)
CSRF_SECRET = "a" * 32


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    who: tuple[str, ...]
    """Names in `World.users`, or "visitor". The first is the one to try or time it with."""
    query: dict = field(default_factory=dict)
    form: dict | None = None
    json: dict | None = None
    files: dict = field(default_factory=dict)
    """A file's name and bytes, by field."""
    changes: bool = False
    """Whether it stores something. Send it inside `rolled_back()` to be able to send it again."""
    fragment: bool = False
    """Whether a page's script asks for it, rather than a person's browser."""

    @property
    def url(self):
        return f"{self.path}?{urlencode(self.query, doseq=True)}" if self.query else self.path

    @property
    def is_api(self):
        return self.path.startswith("/api/")

    def __str__(self):
        return f"{self.method} {self.url}"

    def body(self):
        if self.json is not None:
            return dumps(self.json), "application/json"
        if self.files:
            files = {name: upload(*file) for name, file in self.files.items()}
            return encode_multipart(BOUNDARY, {**(self.form or {}), **files}), MULTIPART_CONTENT
        return urlencode(self.form or {}, doseq=True), "application/x-www-form-urlencoded"

    def send(self, world, who=None, *, csrf=True, token=True, **headers):
        """The API is called with a token unless `token` is off, and pages with a session. Rate limits start afresh."""
        who, client = who or (*self.who, "visitor")[0], world.client
        rate_limits.local_counts.reset()
        client.cookies.clear()
        client.cookies["csrftoken"] = CSRF_SECRET
        if who != "visitor" and self.is_api and token:
            headers["Authorization"] = f"Bearer {world.tokens[who]}"
        elif who != "visitor":
            client.cookies["sessionid"] = world.sessions[who]
        if csrf:
            headers["X-CSRFToken"] = CSRF_SECRET
        if self.fragment:
            headers["HX-Request"] = "true"
        body = ("",) if self.method == "GET" else self.body()
        return client.generic(self.method, self.url, *body, headers=headers)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def get(who, name, /, *args, **query):
    return Route("GET", reverse(name, args=args), who, query)


def piece(who, name, /, *args, **query):
    return Route("GET", reverse(name, args=args), who, query, fragment=True)


def post(who, name, /, *args, **options):
    return Route("POST", reverse(name, args=args), who, **{"changes": True, **options})


def ask(who, name, /, *args, **options):
    """A POST that only computes an answer."""
    return post(who, name, *args, changes=False, fragment=True, **options)


def api(who, operation, json=None, **options):
    method, _, path = operation.partition(" ")
    return Route(method, f"/api/v1/{path}", who, json=json, **{"changes": method != "GET", **options})
