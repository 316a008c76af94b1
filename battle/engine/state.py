"""What changes during a battle."""

from typing import Annotated

import numpy as np

from battle.engine import constants as c
from battle.engine.layout import Bits, Byte, Int32, Room, Short
from battle.engine.setup import Blow, BodyStats, Card, Floor, Setup, Span


class Charge:
    """The payload that a shot, zone or summon carries."""

    trigger: Byte
    life_after: float
    """A timer splits its carrier's life in two, so that one countdown serves both."""
    cast: int
    payload: Span


class Thing:
    x: float
    y: float
    life: float
    uid: Int32
    charge: Charge


class Shot(Thing):
    step_x: float
    step_y: float
    travel: float
    limit_squared: float
    sweep: float
    """How far from its centre it may have touched something during a tick."""
    radius: float
    blow: Blow
    pierce: Byte
    pierced_count: Byte
    pierced: Annotated[list[Int32], Room(c.PIERCE)]


class Zone(Thing):
    radius: float
    timer: float
    interval: float
    blow: Blow


class Affliction:
    timer: float
    rate: float
    unreported: float
    source: Int32
    status: int
    stacks: int


class Body(Thing):
    vx: float
    vy: float
    speed: float
    hp: float
    turn: float
    """How far the weapon is into its current turn, which began at `facing`."""
    facing: float
    seen_x: float
    seen_y: float
    """Where the move left it, before any push. Seeking weapons aim by this."""
    wall_squared: float
    pace: float
    boost: float
    weapon_timer: float
    guard_timer: float
    """Until the opposing top's blade may hit it again."""
    touch_timer: float
    stun_timer: float
    slow_timer: float
    slow_ratio: float
    push_x: float
    push_y: float
    move_factor: float
    fire_rate_factor: float
    is_top: bool
    hampered: bool
    silenced: bool
    status_silenced: bool
    statuses_changed: bool
    flank_x: float
    flank_y: float
    """The side of its foe that a minion makes for, so that a pack does not shrink to one point."""
    patient_until: int
    boost_until: int
    touch_gap: int
    pull_gap: int
    """Within how many FIELD_UNITs an item may be touching it, or a gravity device pulling it."""
    hits_this_turn: int
    affliction_count: int
    exposure: Annotated[list[float], Room(c.DAMAGE_TYPES)]
    stats: BodyStats


class Afflicted(Body):
    afflictions: Annotated[list[Affliction], Room(c.AFFLICTIONS, lean=1)]


class Cursor:
    """A stream's place in its deck."""

    ready: int
    """The first tick on which it may cast."""
    position: int
    lap: int
    remembered: Bits
    order: Annotated[list[Byte], Room(c.SLOTS)]


class Counters:
    readings: Annotated[list[Byte], Room(c.SLOTS)]


class Payload:
    x: float
    y: float
    source: Int32
    charge: Charge


class CastPoint:
    """Where the steps being played leave from."""

    x: float
    y: float
    rim: float
    is_payload: bool
    cast: int


class Team:
    contender: int
    first: int
    """Slot 0 is the top's, so a team without one starts at 1."""
    end: int
    shot_count: int
    zone_count: int
    release_count: int
    hooked: int
    happened: int
    """Bits for the screw's hooks, and for the events of this tick."""
    cast: int
    power: float
    mana: float
    mana_tick: int
    """When `mana` was last brought up to date."""
    next_cast: int
    hook_ticks: Annotated[list[int], Room(c.HOOKS)]
    cursors: Annotated[list[Cursor], Room(2)]
    counters: Counters


class TeamInPlay(Team):
    bodies: Annotated[list[Afflicted], Room(c.BODIES, lean=1)]
    shots: Annotated[list[Shot], Room(c.SHOTS)]
    zones: Annotated[list[Zone], Room(c.ZONES, lean=1)]
    releases: Annotated[list[Payload], Room(c.SHOTS + c.ZONES + 2 * c.SUMMONS, lean=1)]
    spawned: Annotated[list[Byte], Room(c.CAST_MEMORY, lean=1)]


class Event:
    tick: Int32
    body: Int32
    detail: Int32
    source: Short
    kind: Byte
    x: float
    y: float
    value: float
    modifiers: Bits
    """For an ACTION, a bit for each slot whose modifier applied."""


class Progress:
    tick: int
    work: int
    next_uid: int
    random: Bits
    wave: int
    wave_start: int
    next_arrival: int
    held_back: int
    wake: int
    deadline: int
    event_count: int
    pushed: bool
    touching: bool


class World(Setup):
    """Everything, behind one pointer. It begins with its Setup, so that one copy of bytes loads it."""

    now: Progress
    sides: Annotated[list[TeamInPlay], Room(2)]
    damage: Annotated[list[float], Room(c.SOURCES)]
    budgets: Annotated[list[int], Room(c.SOURCES * len(c.Budget))]
    events: Annotated[list[Event], Room(c.EVENTS_PER_TICK, lean=1)]
    model: Shot
    """What is about to be fired or cast, with any modifiers applied."""
    card: Card
    origin: CastPoint
    recruit: BodyStats
    saved_counters: Counters
    body_rows: int
    thing_rows: int
    event_rows: int
    truncated: bool
    floor: Floor


class ResultRow:
    outcome: Byte
    stopped: bool
    """By the work budget."""
    waves: Int32
    ticks: Int32
    hp: Annotated[list[float], Room(2)]


class BodyFrame:
    tick: Int32
    uid: Int32
    source: Short
    stunned: bool
    slowed: bool
    boosted: bool
    empowered: bool
    x: float
    y: float
    angle: float
    radius: float
    hp: float
    hp_max: float
    mana: float
    statuses: Annotated[int, np.uint32]


class ThingFrame:
    tick: Int32
    uid: Int32
    source: Short
    is_zone: bool
    damage_type: Byte
    x: float
    y: float
    vx: float
    vy: float
    radius: float
