import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.utils import translation

from workshop.content.catalogue import Catalogue
from workshop.specs.text import text_in, title

PACKED = ZipFile(Path(__file__).parents[2] / "released/0.1.0/pack.zip").read("catalogue.json")


def read(text, language, **others):
    return text_in({"description": text, **others}, "description", language)


@pytest.mark.parametrize(
    "text, english, chinese",
    [
        ("Slows a foe's pace. 拖慢敌人。", "Slows a foe's pace.", "拖慢敌人。"),
        ("拖慢敌人。Slows a foe.", "Slows a foe.", "拖慢敌人。"),
        ("Slows a foe.拖慢敌人。", "Slows a foe.", "拖慢敌人。"),
        ("Slows a foe\n\n拖慢敌人", "Slows a foe", "拖慢敌人"),
        ("Slows a foe / 拖慢敌人", "Slows a foe", "拖慢敌人"),
        ("Slows a foe 拖慢敌人", "Slows a foe", "拖慢敌人"),
        ("Heals 2.5 HP. 3 秒内回复 2.5 HP。", "Heals 2.5 HP.", "3 秒内回复 2.5 HP。"),
        ("It burns. 会燃烧。 It slows! 会减速！", "It burns. It slows!", "会燃烧。 会减速！"),
        ('Shouts "Go!" 大喊「冲！」', 'Shouts "Go!"', "大喊「冲！」"),
        ("Best against a boss. 对 Boss 最有效。HP +5.", "Best against a boss.", "对 Boss 最有效。HP +5."),
    ],
)
def test_each_reader_gets_their_half_of_a_text_in_two_languages(text, english, chinese):
    assert [read(text, language) for language in ("en", "nl", "zh-hans")] == [english, english, chinese]


@pytest.mark.parametrize(
    "text",
    [
        "Named after the character 火, for fire.",
        "对 Boss 造成双倍伤害。",
        "造成伤害。HP +5.",
        "Boss 专用",
        "A long account of how this blade was forged, and of all who have carried it since. 名剑。",
        "这把刀在很久以前由一位无名的铁匠打造，此后几经易手。Wow!",
        "  Spaces, and a café.\n",
    ],
)
def test_any_other_text_is_shown_whole_to_everyone(text):
    assert {read(text, language) for language in ("en", "nl", "zh-hans")} == {text}


def test_the_halves_of_what_0_1_0_shipped_hold_every_character():
    stored, catalogue = json.loads(PACKED)["content"], Catalogue.from_json(PACKED)
    for kind, field in (("spell", "description"), ("build", "note")):
        entries = [entry for entry in catalogue.every(kind) if ". " in entry[field] and "。" in entry[field]]
        assert len(entries) >= 10
        for entry in entries:
            english, chinese = text_in(entry, field, "en"), text_in(entry, field, "zh-hans")
            assert english.isascii() and f"{english} {chinese}" == entry[field] == stored[kind][entry["id"]][field]


def test_a_translation_goes_first_and_english_stands_in():
    assert read("Slows a foe. 拖慢敌人。", "zh-hant", description_zh="让敌人变慢。") == "讓敵人變慢。"
    assert read("Slows.", "nl", description_nl="Vertraagt.") == "Vertraagt."
    assert read("Slows.", "nl", description_zh="减速。", description_nl=" ") == "Slows."
    assert read("", "nl", description_zh="减速。") == "减速。"
    with translation.override("nl"):
        entry = {"id": "axe", "name": "Axe", "name_zh": "斧"}
        assert [title(entry), title({**entry, "name_nl": "Bijl"}), title({"id": "axe"})] == ["Axe", "Bijl", "axe"]
