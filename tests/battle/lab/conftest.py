import pytest

from tests.battle.lab.work import small_game, three_builds


@pytest.fixture
def least_game(db):
    small_game()


@pytest.fixture
def trio(starter):
    return three_builds()


@pytest.fixture
def pages(starter, client_of, designer):
    return client_of(designer)
