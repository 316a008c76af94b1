import pytest

from tests.battle.lab.work import three_builds


@pytest.fixture
def trio(starter):
    return three_builds()


@pytest.fixture
def pages(starter, client_of, designer):
    return client_of(designer)
