"""Procedural sprites. An entry boils down to a short recipe, and a recipe always draws the same picture."""

from collections.abc import Callable
from functools import lru_cache
from threading import Lock

from workshop.art.drawing import arenas, cores, enemies, fittings, spells, statuses, weapons, wheels
from workshop.art.drawing.recipes import read_recipe
from workshop.content.catalogue import Entry

RECIPES: dict[tuple[str, str], Callable[[Entry], str]] = {
    ("wheel", "sprite"): wheels.wheel_recipe,
    ("weapon", "sprite"): weapons.weapon_recipe,
    ("weapon", "projectile_sprite"): weapons.shot_recipe,
    ("shaft", "sprite"): fittings.shaft_recipe,
    ("chassis", "sprite"): fittings.chassis_recipe,
    ("screw", "sprite"): fittings.screw_recipe,
    ("spell", "sprite"): spells.spell_recipe,
    ("core", "sprite"): cores.core_recipe,
    ("enemy", "sprite"): enemies.enemy_recipe,
    ("status", "sprite"): statuses.status_recipe,
    ("map", "floor_sprite"): arenas.floor_recipe,
    ("map", "rim_sprite"): arenas.rim_recipe,
    ("map", "obstacle_sprite"): arenas.obstacle_recipe,
    ("map", "gravity_sprite"): lambda entry: arenas.gravity.recipe(),
    ("map", "speed_sprite"): lambda entry: arenas.boost.recipe(False),
    ("map", "damage_sprite"): lambda entry: arenas.boost.recipe(True),
}


_turn = Lock()


@lru_cache(maxsize=1024)
def drawn_png(recipe: str) -> bytes:
    """One at a time, since an arena's floor takes 20 MB and a page asks for several at once. Raises UnknownRecipe."""
    with _turn:
        return draw_png(recipe)


def draw_png(recipe: str) -> bytes:
    painter, traits = read_recipe(recipe)
    return painter.png(*traits)
