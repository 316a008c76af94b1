"""Who is on the field."""

from battle.engine.constants import FIELD_UNIT, ITEM_RADIUS, ONE, ZERO
from battle.engine.jit import called, copy, eraser, inlined, is_full
from battle.engine.layout import f32
from battle.engine.setup import BodyStats
from battle.engine.state import Afflicted, Body, TeamInPlay, World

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


@called
def enter(w: World, body: Afflicted, stats: BodyStats, x: float, y: float) -> None:
    erase_body(body)
    copy(body.stats, stats)
    body.x = body.seen_x = x
    body.y = body.seen_y = y
    body.hp = stats.hp
    room = w.tuning.arena_radius - stats.radius
    body.wall_squared = room * abs(room)
    body.touch_gap = int((stats.radius + ITEM_RADIUS) / FIELD_UNIT)
    body.pull_gap = int((stats.radius + w.tuning.gravity_range) / FIELD_UNIT)
    body.pace = body.boost = body.move_factor = body.fire_rate_factor = ONE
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
def mana_now(w: World, side: TeamInPlay) -> float:
    deck = w.contenders[side.contender].deck
    return min(deck.mana_max, side.mana + deck.mana_regen * f32(w.now.tick - side.mana_tick))


@inlined
def share_of_hp(body: Body) -> float:
    return body.hp / body.stats.hp if body.hp > ZERO else ZERO
