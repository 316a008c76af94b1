"""Content for fights with something particular to see."""

from tests.battle.engine.scenes import group, gun, ids, scene, trait


def shielded_fight():
    """A starts with a shield of 10, which B's shot of 16 breaks. It then heals 2, and doubles its size and most HP."""
    traits = [
        trait("start", "shield", 10, "barrier") | {"name": "Barrier", "name_zh": "护罩"},
        trait("hurt", "heal", 2, "mend") | {"name": "Mend", "name_zh": "修补"},
        trait("hurt", "stat", 2, "swell", stat="radius", uses=1),
        trait("hurt", "stat", 2, "harden", stat="spin_hp_max", uses=1),
    ]
    library = scene({"wheel": ids(*traits)}, {"weapon": gun(projectile_damage=16, homing=3600)}, trait=traits)
    for name in "ab":
        library = library.with_entry("build", {**library.entry("build", name), "name": name.upper()})
    return library


def swarmed_fight():
    """Forty small enemies crowd round A, whose blade hits them all five times a second."""
    blade = {"base_damage": 1, "hitbox_radius": 20, "hit_cooldown": 0.2, "hitbox_angle": 6.2832}
    return scene(
        {"weapon": blade, "wheel": {"spin_hp_max": 5000}},
        enemy=[{"id": "mite", "hp": 40, "radius": 0.3, "speed": 5}],
        wave=[{"id": "wave", "groups": [group("mite", 40)]}],
    )
