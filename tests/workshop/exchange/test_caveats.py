import pytest
from django.urls import reverse
from django.utils.html import escape

from tests.helpers import create, store_sprite, update
from tests.workshop.exchange.tools import png


@pytest.fixture
def warnings(export, client_of, api_of, artist):
    """The API's, once the command and the page are seen to give each of them."""

    def of(file_format):
        caveats = api_of(artist).get("/api/v1/export/caveats", {"format": file_format}).json()
        export("game", file_format)
        assert set(caveats) <= set(export.output.splitlines())
        page = client_of(artist).get(reverse("files"), {"format": file_format}).text
        assert all(f"<li>{escape(caveat)}</li>" in page for caveat in caveats)
        return caveats

    return of


def named(caveats, words):
    [caveat] = (caveat for caveat in caveats if words in caveat)
    return set(caveat.rpartition(": ")[2].removesuffix(".").split(", "))


def test_godot_names_what_its_game_will_mishandle(warnings):
    create("status", "bleed", index=9)
    create("spell", "cut", status=9, element_tags=["a,b"], description=r"up\down", name_zh=r"上\n下")
    create("spell", "expose", status=8)
    create("resonance", "a_gust", pattern=["tag:fire", "tag:wind"])
    create("resonance", "a_triad", pattern=["tag:fire", "tag:ice", "tag:water"])
    create("enemy", "frost_queen", type=5)
    caveats = warnings("godot")
    assert named(caveats, "statuses 1 to 8") == {"status.bleed", "spell.cut"}
    assert named(caveats, "custom tag") & {"resonance.a_gust", "resonance.a_triad"} == {"resonance.a_gust"}
    assert named(caveats, "first two tags") == {"resonance.a_triad"}
    assert named(caveats, "commas") == {"spell.cut"}
    assert named(caveats, "backslash") == {"spell.cut.name_zh"}
    assert "wave.the_rust_throne" in named(caveats, "boss by its type")


def test_cyber_top_names_what_it_will_mishandle(warnings):
    create("wheel", "a", name="烈焰", sprite_path="one.png", sprite=store_sprite(png("red"), None))
    create("wheel", "b", name="B", name_zh="乙", sprite_path="one.png", sprite=store_sprite(png("blue"), None))
    create("map", "cafe", name="Café")
    create("build", "a_caster", core_id="apprentice_core", deck=["cinder_dart"])
    create("build", "a_trial", name="试", is_test=True)
    update("tuning", "tuning", gravity_range=5, max_speed=20, win_xp=1)
    caveats = warnings("cybertop")
    assert named(caveats, "only ASCII") == {"wheel.a", "map.cafe"}
    assert named(caveats, "fixed in Cyber Top") == {"tuning.gravity_range"}
    assert "build.a_caster" in named(caveats, "without their deck")
    assert "The sprite of b is left out: another part has the path one.png." in caveats
