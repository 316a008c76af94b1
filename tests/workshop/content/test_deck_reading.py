import pytest

from tests.battle.engine.scenes import bolt, logic, modifier, scene, trigger
from workshop.content.decks import Idle, read_deck
from workshop.content.resonances import neighbours
from workshop.specs.enums import CoreFeature, Topology

RING, GRID = {"topology": Topology.CIRCUIT}, {"topology": Topology.MATRIX, "columns": 2}
DEAR = bolt("dear", mana_cost=60)


def read(deck, core=None):
    library = scene({"deck": deck, "core": core or {}})
    return read_deck(library, library.entry("build", "a"))


def test_groups_know_their_cast_and_depth():
    deck = [modifier(multicast=1), trigger(), bolt(), None, bolt(), bolt(), bolt()]
    groups = [(group.slots, group.cast, group.depth) for group in read(deck).groups]
    assert groups == [((0, 1, 2), 0, 0), ((4,), 0, 1), ((5,), 0, 0), ((6,), 1, 0)]


def test_a_rings_last_cards_join_its_first_group():
    assert [group.slots for group in read([bolt(), bolt(), modifier()], RING).groups] == [(2, 0), (1,)]


@pytest.mark.parametrize(
    ("deck", "core", "idle"),
    [
        ([bolt(), modifier()], {}, {1: Idle.NO_ACTION}),
        ([bolt(), modifier()], RING, {}),
        ([modifier()], RING, {0: Idle.NO_ACTION}),
        ([bolt(), modifier(), bolt()], GRID, {1: Idle.NO_ACTION}),
        ([modifier(), bolt()], {"feature": CoreFeature.DUAL_STREAM}, {0: Idle.NO_ACTION}),
        ([bolt(), modifier(), bolt()], {"feature": CoreFeature.ALWAYS_CAST_LAST}, {1: Idle.NO_ACTION}),
        ([bolt(), bolt()], {"slots": 1}, {1: Idle.NO_SLOT}),
        ([DEAR, DEAR], {}, {}),
        ([DEAR, DEAR], GRID, {0: Idle.TOO_DEAR, 1: Idle.TOO_DEAR}),
        ([DEAR, DEAR], {**GRID, "feature": CoreFeature.INFINITE_SPELLS}, {}),
        ([logic("loop"), DEAR], {}, {0: Idle.TOO_DEAR, 1: Idle.TOO_DEAR}),
        ([DEAR, logic("every_n_shots"), DEAR], {**GRID, "columns": 3}, {2: Idle.TOO_DEAR}),
        ([logic("if_hp_below", hp_below=0), bolt()], {}, {1: Idle.GATE_SHUT}),
        ([trigger(), bolt()], {}, {0: Idle.NO_PAYLOAD}),
        ([trigger(), trigger(), bolt(), bolt()], {}, {1: Idle.SPARE_TRIGGER}),
        ([modifier(multicast=1), bolt()], {}, {0: Idle.NOTHING_TO_JOIN}),
        ([trigger(), bolt()] * 5 + [bolt()], {}, {10: Idle.TOO_DEEP}),
    ],
)
def test_cards_that_do_nothing_are_given_a_reason(deck, core, idle):
    assert read(deck, core).idle == idle


def test_without_a_core_no_card_has_a_slot():
    assert read_deck(scene(), {"core_id": None, "deck": [None, "bolt"]}).idle == {1: Idle.NO_SLOT}


@pytest.mark.parametrize(
    ("core", "pairs"),
    [
        ({"topology": Topology.LINEAR, "slots": 3}, [(0, 1), (1, 2)]),
        ({**RING, "slots": 3}, [(0, 1), (0, 2), (1, 2)]),
        ({**RING, "slots": 2}, [(0, 1)]),
        ({**GRID, "slots": 5}, [(0, 1), (0, 2), (1, 3), (2, 3), (2, 4)]),
    ],
)
def test_neighbours(core, pairs):
    assert neighbours(core) == pairs
