from tests.helpers import saved, store_sprite, update
from tests.images import animated, square
from tests.sounds import stored_tone, tone
from tests.syncing import BLADE, TOP
from workshop.art import sprite_bytes
from workshop.art.layouts import layout_in
from workshop.art.storage import media_path


def test_art_and_sounds_travel_both_ways(repo):
    moving, sound = store_sprite(animated(), None), stored_tone()
    update("weapon", "basic_blade", sprite=moving, hit_sound=sound)
    repo.sync()
    assert (repo / f"sprites/{moving}.png").read_bytes() == sprite_bytes(moving)
    repo.commit()
    assert repo.clone("clone", "-c", "core.autocrlf=true").sync() == []

    frames = repo.read(f"sprites/{moving}.json")
    frames["frames"][0]["duration"] = 77
    repo.write(f"sprites/{moving}.json", **frames)
    (repo / "sprites/top.png").write_bytes(square("teal"))
    (repo / "sounds/clang.wav").write_bytes(tone(880))
    repo.edit(TOP, sprite="top.png")
    repo.edit(BLADE, hit_sound="clang.wav")
    assert len(repo.sync()) == 2
    assert layout_in(sprite_bytes(repo.read(BLADE)["sprite"])).times[0] == 77
    assert (repo / f"sounds/{repo.read(BLADE)['hit_sound']}.ogg").exists()
    assert not [*repo.root.glob(f"*/{moving}.*"), *repo.root.glob(f"*/{sound}.*")]

    still = repo / f"sprites/{repo.read(TOP)['sprite']}.png"
    still.write_bytes(b"not an image")
    assert still.name in repo.refusal()
    still.write_bytes(square("red"))
    assert repo.sync() == ["update wheel.default_top"]
    assert saved("wheel", "default_top")["sprite"] == store_sprite(square("red"), None)
    assert repo.sync() == repo.run("validate")["problems"] == []


def test_a_file_that_the_site_has_lost_is_a_warning(repo):
    update("wheel", "default_top", sprite=(lost := store_sprite(square("plum"), None)))
    media_path("sprites", lost).unlink()
    repo.sync()
    assert "missing or damaged" in repo.report["warnings"][0] and repo.read(TOP)["sprite"] == lost
