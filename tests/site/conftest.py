import pytest

from tests.site.routes import routes
from tests.site.world import World


@pytest.fixture
def world(starter):
    return World()


@pytest.fixture
def table(world):
    return routes(world)
