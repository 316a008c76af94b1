import io
import zipfile

import pytest

from tests.helpers import saved, store_sprite, update
from tests.images import square
from tests.sounds import pitch_of, stored_tone, tone
from tests.workshop.exchange.tools import contents
from workshop.art.media import SOUNDS
from workshop.art.storage import stored_bytes
from workshop.models import Sound, Sprite

SFX = "assets/audio/sfx"


def heard(field, weapon="basic_blaster"):
    return stored_bytes(SOUNDS, saved("weapon", weapon)[field])


def test_a_pack_carries_sounds_and_a_maps_art_byte_for_byte(export, load):
    places = {
        ("weapon", "basic_blaster", "fire_sound"): stored_tone(300),
        ("spell", "cinder_dart", "cast_sound"): stored_tone(400),
        ("map", "maelstrom", "rim_sprite"): store_sprite(square("red"), None),
        ("status", "burn", "sprite"): store_sprite(square("blue"), None),
    }
    for (kind, key, field), digest in places.items():
        update(kind, key, **{field: digest})
    pack = export("pack.zip", "pack")
    for kind, key, field in places:
        update(kind, key, **{field: ""})
    Sound.objects.all().delete()
    Sprite.objects.all().delete()
    load(pack, None, "--prefer", "file")
    assert {place: saved(*place[:2])[place[2]] for place in places} == places
    assert (Sound.objects.count(), Sprite.objects.count()) == (2, 2)
    packed = zipfile.ZipFile(io.BytesIO(pack.read_bytes()))
    assert packed.read(f"sounds/{saved('weapon', 'basic_blaster')['fire_sound']}.ogg") == heard("fire_sound")


def test_cyber_top_gets_and_gives_a_weapons_sounds(export, load):
    update("weapon", "basic_blaster", fire_sound=stored_tone(300))
    sfx = (game := export("game", "cybertop")) / SFX
    assert contents(sfx) == {"fire_basic_blaster.ogg": heard("fire_sound")}
    (sfx / "hit_basic_blaster.wav").write_bytes(tone(500))
    (sfx / "hit_nobody.ogg").write_bytes(b"")
    (sfx / "menu_click.ogg").write_bytes(b"")
    output = load(game)
    assert [pitch_of(heard(field)) for field in ("fire_sound", "hit_sound")] == [300, 500]
    assert "hit_nobody.ogg" in output and "menu_click" not in output


def test_an_export_keeps_a_sound_that_this_site_lacks(export):
    sfx = export("game", "cybertop") / SFX
    sfx.mkdir(parents=True)
    (sfx / "fire_basic_blaster.ogg").write_bytes(theirs := tone(700, format="OGG"))
    update("weapon", "basic_blaster", fire_sound=stored_tone(300))
    export("game", "cybertop")
    assert set(contents(sfx).values()) == {theirs, heard("fire_sound")}
    assert (sfx / "fire_basic_blaster.ogg").read_bytes() == heard("fire_sound")


@pytest.mark.parametrize("name", ["fire_basic_blaster.ogg", "hit_basic_blade.ogg"])
def test_the_games_own_sounds_come_back_unchanged(samples, export, load, name):
    load(samples / "sounds")
    assert (export("game", "cybertop") / SFX / name).read_bytes() == (samples / "sounds" / name).read_bytes()


def test_godots_files_keep_their_shape(export):
    update("spell", "cinder_dart", cast_sound=stored_tone())
    files = contents(export("game", "godot"))
    assert b"sound" not in files["spells.json"] and b"pixel_art" not in files["cores.json"] + files["statuses.json"]
