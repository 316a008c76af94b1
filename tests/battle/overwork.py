"""Content that the work budget stops, in about a fifth of a second a battle. So ask for only a few battles.

A swarm is a free, harmless build that fills the arena with summons and wide shots. A duel of two swarms is always
stopped, and so is a swarm in the wave `horde`. Against any other build a swarm fights to the end as usual.
"""

from workshop.models import Origin
from workshop.store.draft import Draft
from workshop.store.writing import Change, write

SUMMON = {"action_kind": "summon", "summon_hp": 100_000, "radius": 0.1, "interval": 60}
CARD = {"mana_cost": 0, "damage": 0, "speed": 0, "lifetime": 60}
SWARM = {
    "top_id": "swarm_wheel",
    "weapon_id": "swarm_blade",
    "core_id": "swarm_core",
    "deck": ["swarm_guards", *["swarm_shots"] * 8, "swarm_relief"],
}
"""A loadout, with the default shaft, chassis and screw."""
SWARMS = [
    ("wheel", {"id": "swarm_wheel", "spin_hp_max": 100_000, "move_speed": 0}),
    ("weapon", {"id": "swarm_blade", "base_damage": 0, "hitbox_radius": 0}),
    ("core", {"id": "swarm_core", "slots": 10, "cast_delay": 0.05, "recharge_time": 60}),
    ("spell", {"id": "swarm_guards", **CARD, **SUMMON, "count": 8}),
    ("spell", {"id": "swarm_relief", **CARD, **SUMMON, "count": 7}),
    ("spell", {"id": "swarm_shots", "name": "Swarm Shots", **CARD, "count": 64, "radius": 12, "pierce": 16}),
    ("build", {"id": "swarm_a", "name": "Swarm A", **SWARM}),
    ("build", {"id": "swarm_b", "name": "Swarm B", **SWARM}),
]
HORDE = [
    ("enemy", {"id": "horde_post", "hp": 1000, "speed": 0, "contact_damage": 0}),
    ("wave", {"id": "horde", "groups": [{"enemy": "horde_post", "count": 16, "interval": 0}]}),
]


def add_swarms(*, horde=False):
    """Writes the builds `swarm_a` and `swarm_b` into a draft that has the default parts, and the wave if asked."""
    write(Draft(), None, [Change(kind, values) for kind, values in SWARMS + (HORDE if horde else [])], Origin.API)
