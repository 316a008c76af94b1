"""Map items. A distance field answers most questions, and the nearby rows of items answer the rest."""

import math

from battle.engine import constants as c
from battle.engine.constants import DT, ONE, ZERO, EventKind
from battle.engine.damage import hurt
from battle.engine.jit import called, inlined
from battle.engine.layout import f32
from battle.engine.maths import unit
from battle.engine.setup import FieldCell
from battle.engine.state import Body, Side, World
from battle.engine.tape import note

# How far the field can be from the truth: half a cell's diagonal, and its rounding.
SLACK = f32(0.18)
SLACK_ABOVE = f32(SLACK + c.FIELD_UNIT)
FIELD_MIDDLE, FIELD_LAST = f32(c.FIELD_SIDE / 2), f32(c.FIELD_SIDE - 1)
CELLS_PER_METRE = f32(1 / c.FIELD_CELL)
ROW_MIDDLE, ROW_LAST = f32(c.ROWS // 2), f32(c.ROWS - 1)
LEAST_PULL = f32(0.01)


@inlined
def within(value: float, last: float) -> int:
    return max(0, min(int(value), int(last)))


@inlined
def cell_under(w: World, body: Body) -> FieldCell:
    column = within(body.x * CELLS_PER_METRE + FIELD_MIDDLE, FIELD_LAST)
    row = within(body.y * CELLS_PER_METRE + FIELD_MIDDLE, FIELD_LAST)
    return w.floor.field[row * c.FIELD_SIDE + column]


@inlined
def may_reach(cell: FieldCell, kind: int, reach: float) -> bool:
    return f32(cell.distances[kind]) * c.FIELD_UNIT < reach + SLACK


@inlined
def items_near(w: World, kind: int, y: float, reach: float) -> range:
    low = within((y - reach) / c.CELL + ROW_MIDDLE + ONE, ROW_LAST)
    high = within((y + reach) / c.CELL + ROW_MIDDLE, ROW_LAST)
    start, end = w.floor.row_starts[kind * c.ROWS + low], w.floor.row_starts[kind * c.ROWS + high + 1]
    w.now.work += end - start
    return range(start, end)


@inlined
def touches(w: World, body: Body, cell: FieldCell, kind: int) -> bool:
    reach = body.stats.radius + c.ITEM_RADIUS
    if not may_reach(cell, kind, reach):
        return False
    if 0 < cell.distances[kind] < 255 and f32(cell.distances[kind]) * c.FIELD_UNIT < reach - SLACK_ABOVE:
        return True
    for place in items_near(w, kind, body.y, reach):
        dx, dy = w.floor.items[place].x - body.x, w.floor.items[place].y - body.y
        if dx * dx + dy * dy < reach * reach:
            return True
    return False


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
            length = math.sqrt(x * x + y * y)
            if length > c.TINY:
                top.vx, top.vy = x * (top.speed / length), y * (top.speed / length)


@inlined
def read_floor(w: World, side: Side, top: Body) -> None:
    cell = cell_under(w, top)
    if touches(w, top, cell, c.SPEED_PAD):
        top.boost_ticks = w.tuning.speed_boost_ticks
    top.boost = w.tuning.speed_boost_factor if top.boost_ticks > 0 else ONE
    top.boost_ticks -= 1
    empowered = touches(w, top, cell, c.DAMAGE_PAD)
    side.power = top.stats.damage_out * (w.tuning.damage_boost_factor if empowered else ONE)
    reach = w.tuning.gravity_range + top.stats.radius
    if may_reach(cell, c.GRAVITY, reach) and top.speed > LEAST_PULL:
        gravitate(w, top, reach)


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
def leave_obstacles(w: World, side: Side, body: Body) -> None:
    x, y, reach = body.x, body.y, body.stats.radius + c.ITEM_RADIUS
    reflected = False
    for place in items_near(w, c.OBSTACLE, y, reach):
        dx, dy = x - w.floor.items[place].x, y - w.floor.items[place].y
        if dx * dx + dy * dy < reach * reach:
            normal_x, normal_y, distance = unit(dx, dy)
            body.x += normal_x * (reach - distance)
            body.y += normal_y * (reach - distance)
            reflected |= reflect(body, normal_x, normal_y)
    if reflected and body.is_top:
        source = w.contenders[side.contender].obstacle_source
        note(w, EventKind.WALL, body, source, body.speed, 0)
        hurt(w, body, w.tuning.obstacle_damage, c.PHYSICAL, source)


@inlined
def meet_obstacles(w: World, side: Side, body: Body) -> None:
    if may_reach(cell_under(w, body), c.OBSTACLE, body.stats.radius + c.ITEM_RADIUS):
        leave_obstacles(w, side, body)
