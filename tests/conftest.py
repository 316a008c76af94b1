import os
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, settings

from accounts.access import rate_limits
from accounts.models import ApiToken, Role, User
from battle.lab.studies import Exploits
from tests.helpers import PASSWORD
from tests.starter_copy import restore_copy, take_copy
from workshop.models import Batch
from workshop.site.settings import STARTER_CONTENT
from workshop.store.draft import Draft
from workshop.store.starter.loading import load_starter_content

pytest_plugins = ["tests.selection"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def samples():
    """Other people's real files, kept beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("the sample files are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def starter_copy(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return take_copy()


@pytest.fixture
def starter(db, starter_copy):
    """The frozen one. As on a real site, a draft that has been written to is left alone."""
    if not Batch.objects.exists():
        restore_copy(starter_copy)


@pytest.fixture
def shipped_starter(db, settings):
    """What a new site really gets, for the tests that are about it."""
    settings.STARTER_CONTENT = STARTER_CONTENT
    assert load_starter_content(Draft())


@pytest.fixture
def quick_exploit_check(monkeypatch):
    """The publish page has no setting for the effort of its search."""
    monkeypatch.setattr(Exploits, "read", partial(Exploits.read, effort=0.01))


def account(role):
    @pytest.fixture(name=role.value)
    def fixture(db):
        return User.objects.create_user(role.value, password=PASSWORD, role=role)

    return fixture


admin, designer, artist, player = map(account, Role)


@pytest.fixture
def client_of(db):
    """A client with that user's session."""

    def signed_in(user):
        client = Client()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture
def api_of(db):
    """A client with that user's bearer token."""
    return lambda user: Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {ApiToken.issue(user)}"})


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active in the thread that made it."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    rate_limits.local_counts.reset()


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Loading the simulator, or a busy machine, must neither cut a test's fights short nor turn them away."""
    for allowance in (
        "battle.previews.figures.LEAST_SECONDS",
        "battle.previews.wave_curve.SECONDS_ALLOWED",
        "battle.game.ladder.sparring.MOST_CPU_SECONDS",
        "battle.game.ladder.sparring.SLICE_SECONDS",
        "battle.replays.limits.LONGEST_WAIT",
    ):
        monkeypatch.setattr(allowance, 600)


@pytest.fixture(autouse=True)
def seeded_ladder(monkeypatch):
    """The same opponents, maps and seeds in every run."""
    chance = Random(1)
    for module in ("fighting", "matchmaking"):
        lots = SimpleNamespace(choice=chance.choice, randbelow=chance.randrange)
        monkeypatch.setattr(f"battle.game.ladder.{module}.secrets", lots)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """On SQLite each test process has its own home, where the commands that it starts must find the database."""
    if os.environ.get("DATABASE_URL"):
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")
