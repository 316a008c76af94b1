import os

import pytest

from tests.operations.homes import Home
from tests.site.calls import rolled_back
from tests.site.routes import routes
from tests.site.world import World
from workshop.store.draft import Draft
from workshop.store.starter.loading import load_starter_content


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Made once for a module, whose tests must be marked `django_db`."""
    with django_db_blocker.unblock(), rolled_back():
        load_starter_content(Draft())
        world = World()
        assert world.endless_run.duels[0]["endless_waves"]  # Not in World itself: a studio has too many waves for it.
        yield world


@pytest.fixture(scope="module")
def table(world):
    return routes(world)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A real server in a new home, with an admin's `token`."""
    home = Home(tmp_path_factory.mktemp("home"), postgres=bool(os.environ.get("DATABASE_URL")))
    try:
        server = home.serve("--no-worker")
        server.home, server.token = home, home.admin_token()
        yield server
    finally:
        home.close()
