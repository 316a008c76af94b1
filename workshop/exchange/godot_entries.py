"""Between a record and its entry in a Godot file."""

from functools import cache
from typing import Any

from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS, Kind
from workshop.exchange.bosses import Bosses
from workshop.exchange.kept import Kept, Source, with_item_keys
from workshop.models.record import TEXTS
from workshop.specs import Choice, Invalid, Placements, SpawnGroups, Spec
from workshop.specs.enums import ActionKind, Boss
from workshop.specs.scalars import UploadHash

SPELL, RESONANCE, ENEMY, WAVE, TRAIT = (KINDS[key] for key in ("spell", "resonance", "enemy", "wave", "trait"))
GAME_KINDS = (SPELL, RESONANCE, KINDS["core"], KINDS["status"], ENEMY, WAVE, TRAIT)
"""The game's own files, whose entries gain a newer key only where it is used."""
BOSS_TYPE = Choice(WAVE.specs["boss_id"].section, WAVE.specs["boss_id"].label, Boss.NONE, enum=Boss)
META = "meta"
SPELL_TOP_LEVEL = ("id", "type", "name", "name_zh", "description", "element_tags")
# What the game writes for every entry. One without these is a patch.
ALWAYS_THERE = {SPELL: {"element_tags", META}, RESONANCE: {"pattern"}}
ABSENT = object()


@cache
def layout(kind: Kind) -> list[tuple[str, Spec, bool]]:
    """Each field that travels, and whether it sits under `meta`."""
    return [
        (name, spec, kind is SPELL and name not in SPELL_TOP_LEVEL)
        for name, spec in {**kind.specs, **({"boss": BOSS_TYPE} if kind is WAVE else {})}.items()
        if not isinstance(spec, UploadHash) and spec.section is not TEXTS and name != "name_nl"
    ]


@cache
def _names(kind: Kind, in_meta: bool) -> frozenset[str]:
    return frozenset(name for name, _spec, under_meta in layout(kind) if under_meta == in_meta)


def _meta(kind: Kind, source: Source) -> Source:
    return source[META] if kind is SPELL and isinstance(source.get(META), dict) else {}


def is_whole(kind: Kind, source: Source) -> bool:
    return source.keys() >= ALWAYS_THERE.get(kind, set())


def values_in(kind: Kind, source: Source) -> dict[str, Any]:
    top, inner = _names(kind, False), _names(kind, True)
    values = {key: value for key, value in source.items() if key in top and key in kind.specs}
    if kind is SPELL:
        values.update({key: value for key, value in _meta(kind, source).items() if key in inner})
        if is_whole(kind, source):
            values["action_kind"] = values.get("action_kind") or ActionKind.PROJECTILE.value
    return values


def unknown_keys(kind: Kind, source: Source) -> set[str]:
    top = source.keys() - _names(kind, False) - ({META} if kind is SPELL else set())
    return top | {f"{META}.{key}" for key in _meta(kind, source).keys() - _names(kind, True)}


def entry_for(kind: Kind, entry: Entry, kept: Kept, bosses: Bosses, *, with_id: bool) -> Source:
    """The kept entry with the fields that have changed laid over it, or else a new one."""
    entry, fresh = _with_boss_type(kind, entry, bosses), kept.source is None
    result = dict(kept.source or {})
    meta = dict(_meta(kind, result))
    for name, spec, in_meta in layout(kind):
        holder, value = meta if in_meta else result, entry[name]
        old = holder.get(name, ABSENT)
        if name == "action_kind" and value == ActionKind.PROJECTILE:
            if old is not ABSENT and old and not _means(spec, old, value):
                del holder[name]
        elif old is not ABSENT:
            if not _means(spec, old, value):
                holder[name] = _as_godot(spec, value, old)
        elif name == "id":
            if with_id:
                holder[name] = value
        elif (
            value != kept.held.get(name, spec.default)
            or name == "action_kind"
            or (fresh and spec.applies(entry) and not (spec.optional and kind in GAME_KINDS))
        ):
            holder[name] = _as_godot(spec, value, None)
    if meta or _meta(kind, result):
        result[META] = meta
    if kind is WAVE and bosses.is_meant_by_type(entry["boss_id"]) and "boss_id" not in (kept.source or {}):
        result.pop("boss_id", None)
    return result


def held_beside(kind: Kind, entry: Entry, source: Source, bosses: Bosses) -> dict[str, Any]:
    """What the record holds, defaults apart, in the fields that the source lacks."""
    entry, given = _with_boss_type(kind, entry, bosses), {"id", *values_in(kind, source)}
    if "boss" in source:
        given |= {"boss", "boss_id"}
    return {
        name: entry[name] for name, spec, _meta in layout(kind) if name not in given and entry[name] != spec.default
    }


def _with_boss_type(kind: Kind, entry: Entry, bosses: Bosses) -> Entry:
    return {**entry, "boss": bosses.type_of(entry["boss_id"])} if kind is WAVE else entry


def _means(spec: Spec, raw: Any, value: Any) -> bool:
    try:
        return bool(raw == value or spec.parse(raw) == value)
    except Invalid:
        return False


def _as_godot(spec: Spec, value: Any, old: Any) -> Any:
    """Godot has one kind of number."""
    if isinstance(spec, SpawnGroups):
        groups = [{**group, "count": float(group["count"])} for group in value]
        return with_item_keys(groups, old, lambda group: group.get("enemy"))
    if isinstance(spec, Placements):
        cells = [{**cell, "grid_x": float(cell["grid_x"]), "grid_y": float(cell["grid_y"])} for cell in value]
        return with_item_keys(cells, old, lambda cell: (cell.get("grid_x"), cell.get("grid_y")))
    return float(value) if type(value) is int else value
