import pytest


@pytest.fixture
def team(starter, designer, client_of):
    return client_of(designer)
