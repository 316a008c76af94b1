import pytest

from tests.battle.lab.work import BLADE, three_builds
from workshop.content.kinds import DEFAULT_MAP, KINDS
from workshop.content.loadouts import PART_SLOTS
from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.starter import starter_changes
from workshop.store.writing import write


@pytest.fixture
def least_game(db):
    """One build, its five parts and one map, so that a search has only what the test adds."""
    ids = {BLADE, DEFAULT_MAP, "tuning", *(KINDS["build"].defaults[slot] for slot in PART_SLOTS.values())}
    write(Draft(), None, [change for change in starter_changes() if change.values["id"] in ids], Origin.API)


@pytest.fixture
def trio(starter):
    return three_builds()


@pytest.fixture
def pages(starter, client_of, designer):
    return client_of(designer)
