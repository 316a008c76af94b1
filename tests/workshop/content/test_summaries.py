import pytest
from django.utils import translation

from workshop.content.catalogue import Catalogue
from workshop.content.kinds import KINDS
from workshop.content.summaries import spell_summary

LIBRARY = Catalogue({}).with_entry("status", {"id": "burn", "index": 1, "name": "Burn", "name_zh": "燃烧"})


def summary(**values):
    return spell_summary(LIBRARY, {**KINDS["spell"].defaults, **values})


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"damage": 3, "damage_type": 1, "status": 1}, "for 3 Fire damage, at 16 m/s. Hits apply Burn. Costs 10 mana."),
        ({"action_kind": "zone", "radius": 2}, "Lays a zone of radius 2 m for 2 s. It deals 4 Physical damage every"),
        ({"type": 1, "damage_mul": 1.5, "count_add": 2}, "Damage factor ×1.5, Extra count +2."),
        ({"type": 2, "trigger_on": "timer"}, "after 0.5 s."),
        ({"type": 3, "logic_op": "if_hp_below", "hp_below": 0.3}, "own HP is under 30%."),
    ],
)
def test_a_card_in_plain_words(values, words):
    assert words in summary(**values)


def test_fields_of_another_type_are_left_out():
    assert "Burn" not in summary(type=3, status=1) and "mana" not in summary(type=3)


def test_chinese_uses_chinese_names():
    with translation.override("zh-hans"):
        assert "3 点火伤害。命中时附加燃烧。" in summary(damage=3, damage_type=1, status=1)
