"""Benchmarks print figures and never fail on time. Each runs as `python -m tests.benchmarks.bench_NAME`."""

import os
import statistics
import time
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import django

from tests.benchmarks.studio_home import copy_studio_home


def new_home(studio=False):
    """Starts Django on a new, set-up home that is removed at exit. Call it before importing any model."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.core.management import call_command

    settings.ALLOWED_HOSTS.append("testserver")
    settings.DATABASES["default"]["CONN_MAX_AGE"] = None
    if studio:
        copy_studio_home(settings.HOME)
    call_command("setup")


@contextmanager
def scratch_database():
    """The environment for an empty database on the server of DATABASE_URL, if that is set."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield {}
        return
    import psycopg

    name = f"bench_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=name).geturl()}
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def client_as(role):
    from django.test import Client

    from accounts.models import User

    client = Client()
    user = User.objects.filter(username=f"bench_{role}").first() or User.objects.create_user(f"bench_{role}", role=role)
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def timings(action, repeats=15):
    """Seconds for each call, after one that warms caches."""
    action()
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    return seconds


def median_ms(action, repeats=15):
    return statistics.median(timings(action, repeats)) * 1000


def report(name, value, unit="", at_most=None, at_least=None):
    target = ""
    if at_most is not None:
        target = f"at most {at_most}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        target = f"at least {at_least}: {'met' if value >= at_least else 'MISSED'}"
    print(f"{name:<68} {value:>9.2f} {unit:<4} {target}", flush=True)
