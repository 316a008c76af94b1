"""A record as a row of the game's database. Every field that the loader requires is there, in the type it wants."""

from typing import Any

from workshop.art.assets import loadable_path
from workshop.content.catalogue import Entry
from workshop.content.kinds import Kind
from workshop.exchange.cybertop.layout import (
    BLOCKS,
    BUILD,
    BUILD_PARTS,
    CONTROL_KEYS,
    MAP,
    PATH_FIELDS,
    SCREW,
    SLOT_NAMES,
    SPEC_FIELDS,
    WEAPON,
    built_in_parts,
    weapon_kind,
)
from workshop.exchange.kept import Source, with_item_keys


def row_for(kind: Kind, entry: Entry, source: Source | None) -> Source | None:
    """`source` is the row that the record had in the game. None for a built-in part that needs no row."""
    if kind is BUILD:
        return _build(entry, source or {})
    if kind is MAP:
        return _map(entry, source or {})
    row = _part(kind, entry, source or {})
    built_in = built_in_parts().get((kind, entry["id"]))
    return None if source is None and built_in and row == _part(kind, built_in, {}) else row


def _build(entry: Entry, source: Source) -> Source:
    unchanged = "note" in source and not source["note"] and entry["name"] == entry["id"]
    note = ("" if source["note"] == "" else None) if unchanged else entry["name"] or None
    return {"id": entry["id"], **{name: entry[name] for name in BUILD_PARTS}, "note": note}


def _map(entry: Entry, source: Source) -> Source:
    cells = [{key: cell[key] for key in ("grid_x", "grid_y", "item")} for cell in entry["placements"]]
    placements = with_item_keys(cells, source.get("placements_json"), lambda it: (it.get("grid_x"), it.get("grid_y")))
    return {
        "id": entry["id"],
        "name": entry["name"],
        "arena_radius": entry["arena_radius"],
        "placements_json": placements,
    }


def _part(kind: Kind, entry: Entry, source: Source) -> Source:
    old = _object(source.get("spec_json"))
    spec = {"id": entry["id"], "name": entry["name"]}
    if kind is WEAPON:
        spec.update(_weapon(entry, old))
    elif kind is SCREW:
        spec["passive"] = _block("passive", entry, old)
    spec.update({name: entry[name] for name in SPEC_FIELDS[kind] if name not in spec})
    spec.update({name: loadable_path(entry[name]) for name in PATH_FIELDS if spec.get(name)})
    version = source.get("balance_version")
    return {
        "id": entry["id"],
        "slot": SLOT_NAMES[kind],
        "kind": spec["kind"] if kind is WEAPON else SLOT_NAMES[kind],
        "spec_json": _laid_over(old, spec),
        "balance_version": version if isinstance(version, int) else 1,
    }


def _weapon(entry: Entry, old: Source) -> Source:
    same_kind = weapon_kind(old.get("kind")) == entry["kind"]
    spec = {"kind": old["kind"] if same_kind else entry["kind"]}
    for block in ("melee", "ranged"):
        in_use = block == entry["kind"].lower()
        spec[block] = _block(block, entry, old) if in_use else old.get(block) if same_kind else None
    return spec


def _block(block: str, entry: Entry, old_spec: Source) -> Source:
    old, values = _object(old_spec.get(block)), {name: entry[name] for name in BLOCKS[block]}
    if control := values.get("hit_control"):
        numbers = {key: entry[f"hit_control_{key}"] for key in CONTROL_KEYS.get(control, ())}
        earlier = _object(_object(old.get("hit_control")).get(control))
        values["hit_control"] = {control: _laid_over(earlier, numbers)} if numbers else None
    return _laid_over(old, values)


def _laid_over(old: Source, new: Source) -> Source:
    """The game reads an absent key as null, so a null adds no key."""
    return {**old, **{key: value for key, value in new.items() if value is not None or key in old}} if old else new


def _object(value: Any) -> Source:
    return value if isinstance(value, dict) else {}
