"""Small fights in which nothing happens but what a test asks for.

Unless told otherwise both tops have 100 HP and radius 1.3, stand still at (-3, 0) and (3, 0), carry a harmless
blade and lose nothing to drain. A card is a spell's values, and costs no mana.
"""

import math

import numpy as np

from battle.simulator import A, EventKind, Gauntlet, Matchup, run_dummy
from tests.battle.engine.content import catalogue_of
from workshop.content.loadouts import PART_SLOTS
from workshop.specs.enums import SpellType

QUIET = {"wheel": {"move_speed": 0}, "weapon": {"base_damage": 0, "hitbox_radius": 0}}
CORE = {"cast_delay": 0.5, "recharge_time": 1, "mana_max": 100, "mana_regen": 0}
ONCE = {"cast_delay": 60, "recharge_time": 60}
POST = {"id": "post", "speed": 0, "hp": 1000}
HEAD_ON = (0, math.pi)


def bolt(name="bolt", **values):
    """Crosses the gap to the other top, or to the dummy, in 6 ticks."""
    return {"id": name, "mana_cost": 0, "damage": 1, "speed": 30, "radius": 0.5, **values}


def zone(name="zone", **values):
    return bolt(name, **{"action_kind": "zone", "radius": 1, **values})


def summon(name="summon", **values):
    return bolt(name, **{"action_kind": "summon", "speed": 0, "lifetime": 60, **values})


def modifier(name="modifier", **values):
    return {"id": name, "type": SpellType.MODIFIER, "mana_cost": 0, **values}


def trigger(on="hit", name="trigger", **values):
    return {"id": name, "type": SpellType.TRIGGER, "mana_cost": 0, "trigger_on": on, **values}


def logic(op, name=None, **values):
    return {"id": name or op, "type": SpellType.LOGIC, "logic_op": op, **values}


def gun(**values):
    """Fires on the first tick and then every ten seconds."""
    return {"kind": "Ranged", "fire_rate": 0.1, "projectile_speed": 30, "projectile_damage": 1, **values}


def blade(**values):
    """Reaches the other top from the start, and hits once a minute."""
    return {"weapon": {"base_damage": 1, "hitbox_radius": 20, "hit_cooldown": 60, "hitbox_angle": 6.2832, **values}}


def scene(a=None, b=None, *, tuning=None, items=(), arena=None, **kinds):
    """`a` and `b` map part kinds, `core` and `deck` to values; `items` are (x, y, item) in metres."""
    kinds = {kind: list(entries) for kind, entries in kinds.items()}
    for name, top in (("a", a or {}), ("b", b or {})):
        build = {"id": name, **dict.fromkeys(PART_SLOTS.values(), name)}
        for kind in PART_SLOTS:
            kinds.setdefault(kind, []).append({"id": name, **QUIET.get(kind, {}), **top.get(kind, {})})
        if deck := top.get("deck"):
            kinds.setdefault("core", []).append({"id": name, **CORE, "slots": len(deck), **top.get("core", {})})
            kinds.setdefault("spell", []).extend({card["id"]: card for card in deck if card}.values())
            build |= {"core_id": name, "deck": [card and card["id"] for card in deck]}
        kinds.setdefault("build", []).append(build)
    placements = [{"grid_x": round(2 * x), "grid_y": round(2 * y), "item": item} for x, y, item in items]
    return catalogue_of(
        tuning=[{"id": "tuning", "spin_drain_idle_per_sec": 0, **(tuning or {})}],
        map=[{"id": "default_arena", "placements": placements, **(arena or {})}],
        **kinds,
    )


def duel(a=None, b=None, *, angles=HEAD_ON, **rest):
    return Matchup(scene(a, b, **rest), "a", "b").record(seed=0, angles=angles)


def dummy(deck, core=None, *, options=None, **rest):
    return run_dummy(scene({"deck": deck, "core": core or {}}, **rest), "a", **(options or {}))


def gauntlet(a, enemies, waves=None, **rest):
    """By default one wave, with one of each enemy."""
    waves = waves or [{"id": "wave", "groups": [group(enemy["id"]) for enemy in enemies]}]
    return Gauntlet(scene(a, enemy=enemies, wave=waves, **rest), "a")


def group(enemy, count=1, interval=0):
    return {"enemy": enemy, "count": count, "interval": interval}


def events(recording, kind, source_id=None, until=math.inf):
    found = recording.events[(recording.events["kind"] == kind) & (recording.events["tick"] <= until)]
    return found[np.array([source_id in (None, recording.sources[number].id) for number in found["source"]], bool)]


def hits(recording, source_id=None, until=math.inf):
    """(tick, HP lost) for each hit."""
    found = events(recording, EventKind.DAMAGE, source_id, until)
    return [(tick, round(value, 3)) for tick, value in found[["tick", "value"]].tolist()]


def actions(recording, until=math.inf):
    """(tick, spell) for each action cast."""
    found = events(recording, EventKind.ACTION, until=until)
    return [(tick, recording.sources[source].id) for tick, source in found[["tick", "source"]].tolist()]


def budgets(results):
    return {(met.budget, met.source.id): met.times for met in results.budgets}


def steps(recording, uid=A):
    """How far a top went on each tick, with tick 1 at index 1."""
    frames = recording.frames_of(uid)
    return np.hypot(np.diff(frames["x"], prepend=0), np.diff(frames["y"], prepend=0))


def trait(event, effect, amount=1, name=None, **values):
    return {"id": name or f"{event}_{effect}", "event": event, "effect": effect, "amount": amount, **values}


def ids(*traits):
    """An owner's values."""
    return {"traits": [entry["id"] for entry in traits]}


def at(recording, uid, field, *ticks):
    """A body's field after each of the ticks."""
    frames = recording.frames_of(uid)
    return [round(float(frames[frames["tick"] == tick][field][0]), 3) for tick in ticks]


def tally(recording, trait_id, side=A):
    return recording.result.traits[side, "trait", trait_id]
