"""Who is on the field."""

from battle.engine.constants import DT, FIELD_UNIT, ITEM_RADIUS, ONE, ZERO
from battle.engine.jit import called, copy, eraser, inlined, is_full
from battle.engine.layout import f32
from battle.engine.setup import BodyStats
from battle.engine.state import Body, Fighter, TeamInPlay, World

erase_body = eraser(Body)


@inlined
def slots_of(side: TeamInPlay, tops_only: bool) -> range:
    """The side's living bodies. Where `tops_only` is a constant True, a loop over them compiles to no loop at all."""
    return range(0 if tops_only else side.first, 1 if tops_only else side.end)


@inlined
def slots(w: World, side: TeamInPlay) -> range:
    return slots_of(side, not is_full(w))


@inlined
def has_top(w: World, side: TeamInPlay) -> bool:
    return not is_full(w) or side.first == 0


@inlined
def new_uid(w: World) -> int:
    w.now.next_uid += 1
    return w.now.next_uid - 1


@inlined
def fit_radius(w: World, body: Body) -> None:
    radius = body.stats.radius
    room = w.tuning.arena_radius - radius
    body.wall_squared = room * abs(room)
    body.touch_gap = int((radius + ITEM_RADIUS) / FIELD_UNIT)
    body.pull_gap = int((radius + w.tuning.gravity_range) / FIELD_UNIT)


@inlined
def set_span(body: Body, boost: float, pace: float) -> None:
    body.boost, body.pace, body.span = boost, pace, boost * pace * DT


@called
def enter(w: World, side: TeamInPlay, body: Fighter, stats: BodyStats, x: float, y: float) -> None:
    erase_body(body)
    body.place, body.killer.owner = side.place, -1
    copy(body.stats, stats)
    body.x = body.seen_x = x
    body.y = body.seen_y = y
    body.hp = stats.hp
    fit_radius(w, body)
    body.move_factor = body.fire_rate_factor = ONE
    set_span(body, ONE, ONE)
    for damage_type in range(len(body.exposure)):
        body.exposure[damage_type] = stats.exposure[damage_type]


@inlined
def nearest(w: World, side: TeamInPlay, x: float, y: float) -> int:
    """The slot of the side's body nearest to a point, or -1 if it has none."""
    if not is_full(w) or side.end == 1:
        return 0 if has_top(w, side) else -1
    found, least = -1, f32(1e30)
    for slot in range(side.first, side.end):
        body = side.bodies[slot]
        dx, dy = body.x - x, body.y - y
        if dx * dx + dy * dy < least:
            found, least = slot, dx * dx + dy * dy
    return found


@inlined
def slot_of(w: World, side: TeamInPlay, uid: int) -> int:
    """-1 if the body has gone, or the uid is -1."""
    if uid < 2 or not is_full(w):
        return 0 if uid >= 0 else -1
    w.now.trait_work += side.end
    for slot in range(1, side.end):
        if side.bodies[slot].uid == uid:
            return slot
    return -1


@inlined
def is_standing(body: Body) -> bool:
    """A fallen minion is on the field until the hits are resolved, and a top to the very end."""
    return body.is_top or body.hp > ZERO


@inlined
def nearest_standing(w: World, side: TeamInPlay, body: Body) -> int:
    """The slot of the side's body nearest to this one, other than itself; or -1."""
    found, least = -1, f32(1e30)
    for slot in slots(w, side):
        other = side.bodies[slot]
        dx, dy = other.x - body.x, other.y - body.y
        if dx * dx + dy * dy < least and is_standing(other) and other.uid != body.uid:
            found, least = slot, dx * dx + dy * dy
    w.now.trait_work += side.end
    return found


@inlined
def mana_now(w: World, body: Body) -> float:
    caster = body.caster
    return min(caster.core.mana_max, caster.mana + caster.core.mana_regen * f32(w.now.tick - caster.mana_tick))


@inlined
def share_of_hp(body: Body) -> float:
    return body.hp / body.stats.hp if body.hp > ZERO else ZERO
