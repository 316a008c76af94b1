"""Brings stored content from an earlier format version up to today's.

One list of steps serves releases, lab reports, packs, revisions and the tables. Migrations run these steps too, so a
released step never changes, and reads nothing from today's models or enums.
"""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

Values = dict[str, Any]
Around = Callable[[str], Mapping[str, Mapping[str, Any]]]
"""Gives a kind's records by what references hold: ids in a catalogue, uids in the database."""
Step = Mapping[str, Callable[[Values, Around], None]]
"""By kind: changes one record in place. A pack's entry may lack any field."""


def _name_the_boss(wave: Values, around: Around) -> None:
    """Version 1 stored a type, -1, 4 or 5, and fought the first enemy by id that had it."""
    if wave.get("boss") in (-1, 4, 5):
        boss_type = wave.pop("boss")
        enemies = around("enemy").items()
        fitting = sorted((str(enemy.get("id", key)), key) for key, enemy in enemies if enemy.get("type") == boss_type)
        wave["boss_id"] = fitting[0][1] if fitting else None


def _no_test_builds(build: Values, around: Around) -> None:
    """A hand-written entry, which has no `imported`, leaves the mark as it is."""
    if "imported" in build:
        build.setdefault("is_test", False)


def _no_limit_on_copies(spell: Values, around: Around) -> None:
    if "imported" in spell:
        spell.setdefault("max_copies", 0)


def _adding(**fields: Any) -> Callable[[Values, Around], None]:
    def change(record: Values, around: Around) -> None:
        if "imported" in record:
            for name, value in fields.items():
                record.setdefault(name, copy(value))

    return change


def _without_traits(**others: Any) -> Callable[[Values, Around], None]:
    return _adding(traits=[], **others)


STEPS: list[Step] = [
    {"wave": _name_the_boss},
    {"build": _no_test_builds},
    {"spell": _no_limit_on_copies},
    {
        **dict.fromkeys(
            ("wheel", "shaft", "chassis", "screw", "core", "status", "resonance", "map"), _without_traits()
        ),
        "weapon": _without_traits(damage_type=0, status=0, homing=0.0, bounces=0, orbit_radius=0.0),
        "spell": _without_traits(homing=0.0, bounces=0, orbit_radius=0.0),
        "enemy": _without_traits(core_id=None, deck=[]),
    },
    {
        **dict.fromkeys(("core", "status"), _adding(sprite="", pixel_art=False)),
        "map": _adding(
            look=None,
            pixel_art=False,
            **{f"{place}_sprite": "" for place in ("floor", "rim", "obstacle", "gravity", "speed", "damage")},
        ),
        "weapon": _adding(fire_sound="", hit_sound=""),
        "spell": _adding(cast_sound=""),
    },
    {
        # A description in two languages stays as it is, and is split when read.
        **dict.fromkeys(
            (
                *("wheel", "weapon", "shaft", "chassis", "screw", "map", "spell", "resonance", "core"),
                *("status", "enemy", "wave", "achievement", "quest"),
            ),
            _adding(name_nl="", description="", description_zh="", description_nl=""),
        ),
        "build": _adding(name_nl="", note_zh="", note_nl=""),
        "trait": _adding(name_nl=""),
        "tuning": _adding(name_nl="", languages=["en", "zh"]),
    },
    # Earlier versions had no limit, which let a script buy the whole shop in minutes.
    {"tuning": _adding(paid_ladder_matches=30, paid_defences=10)},
    {"tuning": _adding(endless_waves=0, endless_growth=1.2)},
    {
        "tuning": _adding(
            season_pull=50,
            season_champion_reward=500,
            season_top_places=10,
            season_top_reward=250,
            season_share_percent=25,
            season_share_reward=100,
            season_rated_reward=30,
            **{f"season_{tier}_resource": "eikels" for tier in ("champion", "top", "share", "rated")},
        )
    },
    {"build": _adding(start_rating=1000)},
]
"""The first leads from version 1 to version 2."""

FORMAT_VERSION = len(STEPS) + 1


def upgrade(content: Mapping[str, Mapping[str, Values]], version: int, around: Around | None = None) -> None:
    """Changes the entries, given by kind and id, in place."""
    for step in STEPS[version - 1 :]:
        for kind, change in step.items():
            for values in content.get(kind, {}).values():
                change(values, around or (lambda other: content.get(other, {})))
