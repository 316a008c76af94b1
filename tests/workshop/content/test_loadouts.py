import pytest

from workshop.content.catalogue import Catalogue, Missing
from workshop.content.checks import check
from workshop.content.kinds import KINDS
from workshop.content.loadouts import PART_SLOTS, Loadout, flaws, is_legal, unlocked_at


def entry(kind, key, **values):
    return {**KINDS[kind].defaults, "id": key, "uid": f"{kind}-{key}", "unlock_level": 1, "point_cost": 0, **values}


CONTENT = Catalogue(
    {
        **{kind: [entry(kind, "plain", point_cost=2)] for kind in PART_SLOTS},
        "core": [entry("core", "small", slots=3)],
        "spell": [
            entry("spell", "bolt", point_cost=5),
            entry("spell", "nova", name="Nova", unlock_level=4),
            entry("spell", "echo", name="Echo", max_copies=2),
        ],
        "tuning": [entry("tuning", "tuning", point_budget=20)],
    }
)
PARTS = ("plain",) * 5


def test_a_loadout_is_a_builds_fields_and_can_key_a_dict():
    loadout = Loadout(PARTS, "small", ("bolt", None, "bolt"))
    assert list(loadout.values) == ["top_id", "weapon_id", "shaft_id", "chassis_id", "screw_id", "core_id", "deck"]
    assert {loadout: "found"}[Loadout.of(loadout.values)] == "found"
    assert loadout.points(CONTENT) == 20


@pytest.mark.parametrize(
    ("core", "deck", "reasons"),
    [
        ("small", ("bolt", "nova", "bolt", None), []),
        ("small", ("bolt",) * 3, ["It costs 25 points, and the budget is 20."]),
        ("small", ("nova",) * 4, ["The deck is longer than its core has slots."]),
        ("small", ("echo", "nova", "echo"), []),
        ("small", ("echo",) * 3, ["The deck has 3 copies of Echo, and the limit is 2."]),
        (None, ("nova",), ["Cards need a core to hold them."]),
    ],
)
def test_why_nobody_could_field_it(core, deck, reasons):
    assert list(flaws(CONTENT, Loadout(PARTS, core, deck))) == reasons


def test_a_level_or_another_budget_narrows_the_rule():
    loadout = Loadout(PARTS, "small", ("nova", "nova"))
    assert list(flaws(CONTENT, loadout, usable=unlocked_at(3))) == ["You do not own Nova yet."]
    assert is_legal(CONTENT, loadout, usable=unlocked_at(4), budget=10)
    assert not is_legal(CONTENT, loadout, budget=0)


def test_an_unknown_item_is_an_error():
    with pytest.raises(Missing):
        is_legal(CONTENT, Loadout(PARTS, "small", ("lost",)))


def test_a_card_takes_the_first_empty_slot_if_the_core_has_one():
    loadout = Loadout(PARTS, "small", ("bolt", None, "bolt")).with_item("spell", "nova")
    assert loadout.deck == ("bolt", "nova", "bolt")
    assert loadout.with_item("spell", "nova").trimmed(CONTENT) == loadout


def test_publishing_warns_of_a_house_build_that_could_not_fight():
    dear = entry("build", "dear", **Loadout(PARTS, "small", ("bolt",) * 3).values)
    content = Catalogue({**{kind: CONTENT.every(kind) for kind in KINDS}, "build": [dear]})
    found = [(str(finding), finding.blocks) for finding in check(content, []) if finding.entry]
    assert found == [("build.dear: It costs 25 points, and the budget is 20.", False)]
