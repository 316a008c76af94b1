import pytest

from tests.helpers import create, delete, saved, update
from workshop.store.writing import Refused


def test_a_boss_stays_through_a_rename_and_a_new_rival_and_cannot_be_deleted(starter):
    create("enemy", "frost_queen", type=5)
    update("enemy", "rust_empress", id="zinc_empress")
    assert saved("wave", "the_rust_throne")["boss_id"] == "zinc_empress"
    with pytest.raises(Refused, match="the_rust_throne"):
        delete("enemy", "zinc_empress")
