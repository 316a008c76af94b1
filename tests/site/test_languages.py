import html
import re

import pytest
from django.urls import reverse

from battle.models import PlayerBuild
from tests.helpers import update
from tests.messages import translated
from workshop.content.kinds import KINDS
from workshop.specs import Choice, Choices
from workshop.specs.player_words import WORDS
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish

HAN = "[\u4e00-\u9fff]"


@pytest.fixture
def read(starter, client_of, player):
    update("weapon", "quake_maul", hit_control="Slow", base_damage=8.25, name_zh="大锤", description_nl="Zwaar.")
    update("spell", "frost_shard", description="Slows a foe's pace. 拖慢敌人。", description_zh="", description_nl="")
    update("tuning", "tuning", win_resource="hout", wall_damage_k=0.35)
    publish(Draft(), None, "Heavier", "更重", "Zwaarder")
    client = client_of(player)

    def words(language, path):
        client.cookies["django_language"] = language
        page = client.get(path, follow=True).text
        main = re.sub(r"(?s)<script.*?</script>", "", page[page.index("<main") : page.index("</main>")])
        hints = re.findall(r'(?:title|aria-label)="([^"]*)"', main)
        return " ".join(html.unescape(" ".join([re.sub(r"<[^>]*>", " ", main), *hints])).split())

    return words


def item(kind, key):
    return reverse("item", args=[kind, key])


def test_a_description_reads_in_one_language(read):
    english, chinese = (read(language, item("spell", "frost_shard")) for language in ("en", "zh-hans"))
    assert "Slows a foe's pace." in english and not re.search(HAN, english)
    assert "拖慢敌人。" in chinese and "Slows" not in chinese and "Projectile" not in chinese
    assert "Slows a foe's pace." in read("nl", item("spell", "frost_shard"))


def test_patch_notes_tell_each_reader_of_their_own_texts(read):
    english, dutch = (read(language, reverse("patch_notes")) for language in ("en", "nl"))
    assert "Stun → Slow" in english and "8.1 → 8.25" in english and "Zwaar" not in english
    assert all(text in dutch for text in ("Zwaarder", "Verdoven → Vertragen", "8,1 → 8,25", "→ Zwaar.", "Muurschade"))


def test_a_release_offers_dutch_patch_notes_only_if_the_game_ships_in_dutch(read, client_of, designer):
    update("tuning", "tuning", languages=["en", "zh"])
    publish(Draft(), None, "")
    client = client_of(designer)
    assert "Zwaarder" in client.get("/patch-notes/2/nl.md").text
    assert ["nl.md" in client.get(reverse("release", args=[number])).text for number in (2, 3)] == [True, False]


def test_dutch_pages_hold_no_chinese_no_decimal_point_and_no_english_name(read):
    build = PlayerBuild.objects.get(name="Wildfire Dancer")
    paths = [
        *(reverse(name) for name in ("shop", "gallery", "play", "achievements", "patch_notes", "new_build")),
        *(item(*key.split(".")) for key in ("weapon.falcon_railgun", "screw.flint_screw", "core.orbit_loop")),
        item("spell", "keen_edge"),
        build.get_absolute_url(),
    ]
    names = {entry["name"] for kind in KINDS for entry in Draft().every(kind) if " " in entry["name"]}
    stray = re.compile("|".join([HAN, r"\d\.\d", *map(re.escape, names)]))
    assert {path: found for path in paths if (found := stray.findall(read("nl", path)))} == {}
    assert "Smeert zijn vijand in" in read("nl", build.get_absolute_url())


def test_whatever_patch_notes_can_name_has_words_for_players():
    specs = [spec for kind in KINDS.values() for spec in kind.specs.values()]
    assert {str(spec.label) for spec in specs} - {text for _context, text in translated("nl")} == set()
    # A trait is told as a sentence.
    own = set(KINDS["trait"].specs.values())
    enums = {spec.enum for spec in specs if isinstance(spec, Choice | Choices) and spec not in own}
    assert [enum for enum in enums if set(WORDS[enum]) != set(enum.values)] == []
