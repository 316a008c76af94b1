"""What a battle is given: the content, packed. Timers are in seconds, and `source` numbers who did a thing."""

from typing import Annotated

from battle.engine import constants as c
from battle.engine.layout import Bits, Byte, Int32, Room, Short, dtype_of, offset_of


class Blow:
    """What one hit does."""

    damage: float
    stun: float
    slow: float
    slow_ratio: float
    knockback: float
    damage_type: Int32
    status: Int32
    source: Int32
    hooks: Int32


class PackedWeapon:
    kind: Byte
    seeks: bool
    spin: float
    reach: float
    arc_cosine: float
    cooldown: float
    fire_rate: float
    spread: float
    shot_speed: float
    shot_radius: float
    shot_life: float
    burst: int
    hits_per_turn: int
    blow: Blow


class BodyStats:
    """The fixed numbers of a top, an enemy or a summon."""

    radius: float
    drain: float
    hp: float
    speed: float
    accel: float
    inverse_mass: float
    control: float
    damage_out: float
    armor: float
    touch_interval: float
    weapon: PackedWeapon
    exposure: Annotated[list[float], Room(c.DAMAGE_TYPES)]
    touch: Blow
    """A top's clash, or a minion's contact. Its source stands for the body itself."""


class PackedStatus:
    duration: float
    damage_per_second: float
    move_factor: float
    fire_rate_factor: float
    amplification: Annotated[list[float], Room(c.DAMAGE_TYPES)]
    stops_attacks: bool
    is_control: bool
    stacking: Byte
    damage_type: Int32
    max_stacks: int
    sources: Annotated[list[Int32], Room(2)]
    """By the contender that put it on."""


class Card:
    """An action's numbers. For a modifier they are factors, with `damage` and `count` added."""

    blow: Blow
    damage_mul: float
    speed: float
    radius: float
    lifetime: float
    spread: float
    interval: float
    summon_hp: float
    kind: int
    count: int
    pierce: int


class Span:
    start: int
    end: int


class Step:
    """One instruction of a deck. Loops are unrolled, so the only jump is forward, past a shut gate."""

    op: Byte
    trigger: Byte
    open: bool
    takes_memory: bool
    source: Int32
    price: float
    value: float
    """A gate's threshold, or an action's resonance factor."""
    delay: float
    card: int
    """Its place among the cards, or the Budget that is overrun."""
    skip_to: int
    modifiers: Bits
    payload: Span


class Stream:
    """An order of casts. A ring reads differently once cards carry over from the first pass."""

    lengths: Annotated[list[int], Room(2)]
    casts: Annotated[list[Span], Room(2 * c.SLOTS)]


class PackedDeck:
    mana_max: float
    mana_regen: float
    cast_delay_ticks: int
    recharge_ticks: int
    remembers: bool
    shuffles: bool
    core_source: Int32
    screw_source: Int32
    stream_count: int
    hooked: int
    always: Span
    hooks: Annotated[list[Span], Room(c.HOOKS)]
    hook_cooldown_ticks: Annotated[list[int], Room(c.HOOKS)]
    streams: Annotated[list[Stream], Room(2)]
    cards: Annotated[list[Card], Room(c.CARDS, lean=1)]
    steps: Annotated[list[Step], Room(c.STEPS, lean=1)]


class Contender:
    """A or B. In the gauntlet B has no top."""

    has_top: bool
    start_hp: float
    launch_angle: float
    wall_source: Int32
    obstacle_source: Int32
    drain_source: Int32
    stats: BodyStats
    deck: PackedDeck


class FloorItem:
    x: float
    y: float


class FieldCell:
    """What a small square of the floor knows of the nearest item of each kind."""

    gaps: Annotated[list[Byte], Room(4)]
    """No point of the square is nearer to an item than this many FIELD_UNITs."""


class NearestItems:
    places: Annotated[list[Short], Room(4)]
    """Among the items; or -1 where the answer differs from one part of the square to another."""


class Floor:
    row_starts: Annotated[list[Int32], Room(4 * c.ROWS + 1)]
    items: Annotated[list[FloorItem], Room(c.ITEMS)]
    """By kind, then row."""
    field: Annotated[list[FieldCell], Room(c.FIELD_SIDE**2)]
    nearest: Annotated[list[NearestItems], Room(c.FIELD_SIDE**2)]


class PackedTuning:
    arena_radius: float
    wall_bounce_damping: float
    wall_damage_k: float
    top_collisions_restitution: float
    melee_speed_scale_k: float
    obstacle_damage: float
    speed_boost_factor: float
    damage_boost_factor: float
    gravity_range: float
    gravity_strength: float
    start_x: float
    speed_boost_ticks: int
    time_limit: int


class Setup:
    statuses: Annotated[list[PackedStatus], Room(c.STATUSES, lean=1)]
    contenders: Annotated[list[Contender], Room(2)]
    aimed: bool
    recording: bool
    has_pads: bool
    has_obstacles: bool
    source_count: int
    tuning: PackedTuning


HEAD_SIZE = offset_of(Contender, "deck") + offset_of(PackedDeck, "cards")
CARD_SIZE, STEP_SIZE = dtype_of(Card).itemsize, dtype_of(Step).itemsize


class StoredBuild:
    """Where a contender lies in a run of bytes: all of it up to its cards, then the cards and steps that it uses."""

    start: int
    card_count: Int32
    step_count: Int32


class Fixture:
    """One battle to fight. A build that starts at -1 stands for the contender that the Setup came with."""

    seed: Bits
    index: int
    builds: Annotated[list[StoredBuild], Room(2)]


class PackedArrival:
    """An enemy's entry, `tick` ticks into its wave. One whose enemy is -1 ends the wave's list."""

    tick: Int32
    enemy: Int32
