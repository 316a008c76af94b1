"""What a battle is given: the content, packed. Timers are in seconds, and `source` numbers who did a thing."""

from typing import Annotated

from battle.engine import constants as c
from battle.engine.layout import Bits, Byte, Int32, Mask, Room, Short, dtype_of


class BlowCause:
    """Where a hit came from, as far as traits ask."""

    owner: Int32
    """The uid of the enemy behind it, or -1."""
    summon: Int32
    """The uid of the summon that touched, or 0."""
    maker: Int32
    """Numbers the weapon or spell, from 1."""
    modifiers: Mask
    depth: Int32
    """How many traits led up to it."""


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
    credit: Int32
    """The source of the trait that it is tallied for, or 0."""
    raises: Int32
    """A bit for each event that it is for its owner."""
    power: float
    """The owner's damage dealt. Read only for enemies, which have no top to share it with."""
    cause: BlowCause


class Flight:
    """How a shot leaves the straight line."""

    turn: float
    """Radians a tick."""
    orbit: float
    bounces: Int32
    anchored: bool
    """It circles a point rather than its caster."""


class PackedWeapon:
    kind: Byte
    seeks: bool
    spin: float
    reach: float
    blade_length: float
    arc_cosine: float
    cooldown: float
    fire_rate: float
    spread: float
    shot_speed: float
    shot_radius: float
    shot_life: float
    burst: int
    hits_per_turn: int
    flight: Flight
    blow: Blow


class BodyStats:
    """The numbers of a top, an enemy or a summon, which only traits change."""

    radius: float
    drain: float
    hp: float
    speed: float
    accel: float
    inverse_mass: float
    stability: float
    fire_rate_mult: float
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
    listens: int
    sources: Annotated[list[Int32], Room(2)]
    """By the contender opposite the body that has it."""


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
    flight: Flight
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


class CoreStats:
    mana_max: float
    mana_regen: float
    cast_delay_ticks: int
    recharge_ticks: int


class PackedDeck:
    core: CoreStats
    remembers: bool
    shuffles: bool
    core_source: Int32
    stream_count: int
    always: Span
    streams: Annotated[list[Stream], Room(2)]


class Instruction:
    op: Byte
    of_other: bool
    number: float


class PackedTrait:
    event: Byte
    effect: Byte
    target: Byte
    stat: Byte
    operation: Byte
    beat: Byte
    reads_clock: bool
    source: Int32
    hook: Int32
    """Its place in the Hook enum if it stands for a screw's hook, or else -1."""
    holder: Int32
    """The status that it comes with, or 0."""
    maker: Int32
    modifiers: Mask
    """With either of these it answers only to the hits of that maker, or of those slots' groups."""
    amount: float
    chance: float
    radius: float
    cooldown_ticks: Int32
    duration_ticks: Int32
    uses: Int32
    condition: Span
    scale: Span
    steps: Span
    blow: Blow


class TraitIndex:
    listens: int
    """A bit for each event that has a trait."""
    starts: Annotated[list[Short], Room(c.EVENTS + 1)]
    """The traits are in order of event."""
    meddles: bool
    """Damage must go the long way, past amplifiers and shields. Hooks alone do not need that."""
    left_out: Int32
    """The source of a trait for which there was no room, or 0."""


class Terms:
    """A stat is `total` x `factor`, held between `at_least` and `at_most` and then between `low` and `high`."""

    total: float
    factor: float
    at_least: float
    at_most: float
    low: float
    high: float


class KitHead:
    """All that a body brings to a battle but its lists. A and B are the contenders; in the gauntlet B has no top."""

    has_top: bool
    start_hp: float
    launch_angle: float
    wall_source: Int32
    obstacle_source: Int32
    drain_source: Int32
    stats: BodyStats
    terms: Annotated[list[Terms], Room(c.STATS)]
    resistances: Annotated[list[float], Room(c.DAMAGE_TYPES)]
    index: TraitIndex
    deck: PackedDeck


class Kit(KitHead):
    cards: Annotated[list[Card], Room(c.CARDS, lean=1)]
    steps: Annotated[list[Step], Room(c.STEPS, lean=1)]
    traits: Annotated[list[PackedTrait], Room(c.TRAITS)]
    formulas: Annotated[list[Instruction], Room(c.INSTRUCTIONS)]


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
    spin_drain_idle_per_sec: float
    start_x: float
    speed_boost_ticks: int
    time_limit: int


HEAD_SIZE, CARD_SIZE, STEP_SIZE, TRAIT_SIZE, INSTRUCTION_SIZE = (
    dtype_of(record).itemsize for record in (KitHead, Card, Step, PackedTrait, Instruction)
)


class StoredKit:
    """Where a kit lies in a run of bytes: its head, then as much of each list as it uses."""

    start: int
    card_count: Short
    step_count: Short
    trait_count: Short
    formula_count: Short


class Setup:
    statuses: Annotated[list[PackedStatus], Room(c.STATUSES)]
    aimed: bool
    recording: bool
    has_pads: bool
    has_obstacles: bool
    source_count: int
    tuning: PackedTuning
    shared_kits: Annotated[list[StoredKit], Room(c.WAVE_KIT - c.STATUS_KIT)]


class Fixture:
    """One battle to fight."""

    seed: Bits
    index: int
    builds: Annotated[list[StoredKit], Room(2)]


class PackedArrival:
    """An enemy's entry, `tick` ticks into its wave. One whose enemy is -1 ends the wave's list."""

    tick: Int32
    enemy: Int32
    seat: Int32
    """Which of the wave's kits is that kind's."""
