"""Map items. A distance field answers most questions, and the nearby rows of items answer the rest."""

import math

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, ZERO
from battle.engine.hazards import hurt_by_obstacle
from battle.engine.jit import called, inlined
from battle.engine.layout import f32, u64
from battle.engine.maths import unit
from battle.engine.setup import FloorItem
from battle.engine.state import Body, Fighter, TeamInPlay, World
from battle.engine.teams import set_span

FIELD_MIDDLE, LAST_CELL = f32(c.FIELD_SIDE / 2 * c.FIELD_CELL), u64(c.FIELD_SIDE**2 - 1)
CELLS_PER_METRE = f32(1 / c.FIELD_CELL)
ROW_MIDDLE = f32(c.ROWS // 2)
LEAST_PULL = f32(0.01)


@inlined
def locate(body: Body, x: float, y: float) -> None:
    """The field covers the largest arena. A body thrown past it reads a wrong cell, until the wall brings it back."""
    column, row = int((x + FIELD_MIDDLE) * CELLS_PER_METRE), int((y + FIELD_MIDDLE) * CELLS_PER_METRE)
    body.cell = min(u64(row * c.FIELD_SIDE + column), LAST_CELL)


@inlined
def items_near(w: World, kind: int, y: float, reach: float) -> range:
    low = max(0, min(int((y - reach) / c.CELL + ROW_MIDDLE + ONE), c.ROWS - 1))
    high = max(0, min(int((y + reach) / c.CELL + ROW_MIDDLE), c.ROWS - 1))
    start, end = w.floor.row_starts[kind * c.ROWS + low], w.floor.row_starts[kind * c.ROWS + high + 1]
    w.now.work += end - start
    return range(start, end)


@inlined
def overlaps(body: Body, item: FloorItem) -> bool:
    dx, dy, reach = item.x - body.x, item.y - body.y, body.stats.radius + c.ITEM_RADIUS
    return dx * dx + dy * dy < reach * reach


@called
def touches_any(w: World, body: Body, kind: int) -> bool:
    found = False
    for place in items_near(w, kind, body.y, body.stats.radius + c.ITEM_RADIUS):
        found |= overlaps(body, w.floor.items[place])
    return found


@inlined
def touches(w: World, body: Body, cell: int, kind: int) -> bool:
    if w.floor.field[cell].gaps[kind] > body.touch_gap:
        return False
    place = w.floor.nearest[cell].places[kind]
    return overlaps(body, w.floor.items[place]) if place >= 0 else touches_any(w, body, kind)


@inlined
def gravitate(w: World, top: Body, reach: float) -> None:
    pull = w.tuning.gravity_strength * DT
    for place in items_near(w, c.GRAVITY, top.y, reach):
        dx, dy = w.floor.items[place].x - top.x, w.floor.items[place].y - top.y
        squared = dx * dx + dy * dy
        if LEAST_PULL * LEAST_PULL < squared < reach * reach:
            # Both terms are scaled by distance x speed, which saves normalising either.
            kept, turned = (ONE - pull) * math.sqrt(squared), pull * top.speed
            x, y = top.vx * kept + dx * turned, top.vy * kept + dy * turned
            squared = x * x + y * y
            if squared > c.TINY * c.TINY:
                # The next tick waits on this, and written so the root and the division run side by side.
                length, scale = math.sqrt(squared), top.speed / squared
                top.vx, top.vy = x * length * scale, y * length * scale


@inlined
def read_floor(w: World, side: TeamInPlay, top: Body) -> None:
    cell = top.cell
    if touches(w, top, cell, c.SPEED_PAD):
        if w.tuning.speed_boost_ticks:
            set_span(top, w.tuning.speed_boost_factor, top.pace)
        top.boost_until = w.now.tick + w.tuning.speed_boost_ticks
    elif top.boost_until == w.now.tick:
        set_span(top, ONE, top.pace)
    empowered = touches(w, top, cell, c.DAMAGE_PAD)
    side.power = top.stats.damage_out * (w.tuning.damage_boost_factor if empowered else ONE)
    if w.floor.field[cell].gaps[c.GRAVITY] <= top.pull_gap and top.speed > LEAST_PULL:
        gravitate(w, top, w.tuning.gravity_range + top.stats.radius)


@inlined
def reflect(body: Body, normal_x: float, normal_y: float) -> bool:
    """Turns a body that is moving against the normal."""
    along = body.vx * normal_x + body.vy * normal_y
    if along >= ZERO:
        return False
    body.vx -= c.TWO * along * normal_x
    body.vy -= c.TWO * along * normal_y
    return True


@called
def leave_obstacles(w: World, side: TeamInPlay, body: Fighter) -> None:
    x, y, reach = body.x, body.y, body.stats.radius + c.ITEM_RADIUS
    reflected = False
    for place in items_near(w, c.OBSTACLE, y, reach):
        dx, dy = x - w.floor.items[place].x, y - w.floor.items[place].y
        if dx * dx + dy * dy < reach * reach:
            normal_x, normal_y, distance = unit(dx, dy)
            body.x += normal_x * (reach - distance)
            body.y += normal_y * (reach - distance)
            reflected |= reflect(body, normal_x, normal_y)
    locate(body, body.x, body.y)
    if reflected and body.is_top:
        hurt_by_obstacle(w, side, body)


@inlined
def meet_obstacles(w: World, side: TeamInPlay, body: Fighter) -> None:
    if w.floor.field[body.cell].gaps[c.OBSTACLE] <= body.touch_gap:
        leave_obstacles(w, side, body)
