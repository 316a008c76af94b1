import pytest


@pytest.fixture
def editor(starter, designer, client_of):
    return client_of(designer)
