"""Who is on the field."""

from battle.engine.constants import ONE, ZERO
from battle.engine.jit import called, copy, eraser, inlined, is_full
from battle.engine.layout import f32
from battle.engine.setup import Stats
from battle.engine.state import Afflicted, Body, Side, World

erase_body = eraser(Body)


@inlined
def slots(w: World, side: Side) -> range:
    """The side's living bodies. In the lean variant this is a constant, and every loop over it vanishes."""
    return range(side.first if is_full(w) else 0, side.end if is_full(w) else 1)


@inlined
def has_top(w: World, side: Side) -> bool:
    return not is_full(w) or side.first == 0


@inlined
def new_uid(w: World) -> int:
    w.now.next_uid += 1
    return w.now.next_uid - 1


@called
def enter(body: Afflicted, stats: Stats, x: float, y: float) -> None:
    erase_body(body)
    copy(body.stats, stats)
    body.x = body.seen_x = x
    body.y = body.seen_y = y
    body.hp = stats.hp
    body.pace = body.boost = body.move_factor = body.fire_rate_factor = ONE
    for damage_type in range(len(body.exposure)):
        body.exposure[damage_type] = stats.exposure[damage_type]


@inlined
def nearest(w: World, side: Side, x: float, y: float) -> int:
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
def share_of_hp(body: Body) -> float:
    return body.hp / body.stats.hp if body.hp > ZERO else ZERO
