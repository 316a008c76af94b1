import pytest

from tests.branching import start


@pytest.fixture
def branch(starter, designer):
    return start("more-damage", designer)
