"""What changes during a battle."""

from typing import Annotated

from battle.engine import constants as c
from battle.engine.layout import Bits, Byte, Int32, Room
from battle.engine.outputs import Event
from battle.engine.setup import Blow, BlowCause, BodyStats, Card, CoreStats, Flight, Floor, Kit, Setup, Span, Terms


class Charge:
    """The payload that a shot, zone or summon carries."""

    trigger: Byte
    kit: Byte
    life_after: float
    """A timer splits its carrier's life in two, so that one countdown serves both."""
    owner: Int32
    power: float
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
    flight: Flight
    centre_x: float
    centre_y: float
    turn_cosine: float
    turn_sine: float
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
    stacks: Int32
    acting: Int32
    """Its stacks as the tick began."""
    owner: Int32
    power: float
    """Its owner's damage dealt; or -1 to follow the opposing top's."""
    factor: float
    judge_at: Int32
    """When traits next say by what factor they amplify it."""
    awaits_judging: bool


class Cursor:
    """A stream's place in its deck."""

    ready: int
    """The first tick on which it may cast."""
    position: int
    lap: int
    remembered: Bits
    lacks_mana: bool
    order: Annotated[list[Byte], Room(c.SLOTS)]


class Counters:
    readings: Annotated[list[Byte], Room(c.SLOTS)]


class Caster:
    mana: float
    mana_tick: int
    """When `mana` was last brought up to date."""
    core: CoreStats
    cursors: Annotated[list[Cursor], Room(2)]
    counters: Counters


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
    span: float
    """The seconds that it moves for in a tick, at that pace and boost."""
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
    aim_x: float
    aim_y: float
    """From a minion to that place."""
    patient_until: int
    boost_until: int
    cell: Bits
    """Where it stands in the floor's field."""
    touch_gap: int
    pull_gap: int
    """Within how many FIELD_UNITs an item may be touching it, or a gravity device pulling it."""
    hits_this_turn: int
    affliction_count: int
    exposure: Annotated[list[float], Room(c.DAMAGE_TYPES)]
    stats: BodyStats
    place: int
    """Its side's."""
    kit: int
    listens: int
    """A bit for each event that its traits, or those of a status that it has had, answer to."""
    has_terms: bool
    has_status_traits: bool
    mourned: bool
    change_count: int
    stale: int
    """A bit for each stat that must be worked out again."""
    shield: float
    shield_source: Int32
    hurt_at: int
    hp_before: float
    shield_before: float
    """As they were before the moment `hurt_at`."""
    heading_x: float
    heading_y: float
    """Its velocity for each unit of its speed stat, which a stat of 0 would otherwise lose."""
    next_fall: int
    met_wall: bool
    met_obstacle: bool
    """In this tick, with the harm still to take."""
    last_damage: float
    killer: BlowCause
    caster: Caster


class Afflicted(Body):
    afflictions: Annotated[list[Affliction], Room(c.AFFLICTIONS, lean=1)]


class TraitState:
    ready: Int32
    """The first tick on which it may fire; for `always`, the last review at which it held."""
    fired: Int32


class StatChange:
    """One that will end: at a tick, or when a review no longer renews it."""

    stat: Byte
    operation: Byte
    value: float
    key: Int32
    until: Int32
    review: Int32


class Fighter(Afflicted):
    """These are filled only as traits come to need them."""

    terms: Annotated[list[Terms], Room(c.STATS)]
    changes: Annotated[list[StatChange], Room(c.CHANGES)]
    states: Annotated[list[TraitState], Room(2 * c.TRAITS)]
    """Of its own traits, then of statuses'."""


class Happening:
    """An event that traits have yet to answer. Bodies go by uid, since their slots change."""

    event: int
    place: int
    uid: Int32
    other: Int32
    status: Int32
    """For `start`, the status that begins, or 0 for the body itself."""
    damage: float
    cause: BlowCause
    effects: int
    """A bit for each effect whose traits have yet to answer."""


class Firing:
    """A trait's effect on one target, decided but not yet applied."""

    effect: int
    kit: int
    number: int
    place: int
    """The target's side."""
    target: Int32
    owner: Int32
    depth: Int32
    is_own: bool
    value: float
    power: float
    x: float
    y: float
    rim: float
    """The owner's place and radius; or the other's, for a push on oneself."""
    aim_x: float
    aim_y: float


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
    aimed: bool
    aim_x: float
    aim_y: float
    power: float
    owner: Int32
    credit: Int32
    depth: Int32
    kit: int
    cast: int


class Team:
    place: int
    contender: int
    first: int
    """Slot 0 is the top's, so a team without one starts at 1."""
    end: int
    shot_count: int
    zone_count: int
    release_count: int
    free_cast_count: int
    listens: int
    cast: int
    next_cast: int
    power: float
    guided: bool
    """Some shot homes or orbits."""
    drained: float
    drain_tick: int
    """The top's idle drain up to the tick at which its rate last changed."""
    regained: float


class TeamInPlay(Team):
    bodies: Annotated[list[Fighter], Room(c.BODIES, lean=1)]
    shots: Annotated[list[Shot], Room(c.SHOTS)]
    zones: Annotated[list[Zone], Room(c.ZONES, lean=1)]
    releases: Annotated[list[Payload], Room(c.SHOTS + c.ZONES + 2 * c.BODIES, lean=1)]
    free_casts: Annotated[list[Firing], Room(c.FREE_CASTS, lean=1)]
    spawned: Annotated[list[Byte], Room(c.CAST_MEMORY, lean=1)]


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
    interlude: bool
    """There is harm to take or a shot to guide, between the move and the hits."""
    harmed: bool
    meddling: bool
    """Some kit here meddles."""
    entered: bool
    """A body has come whose `start` is not yet resolved."""
    falling: bool
    stale: bool
    watching: bool
    """Some trait has a standing condition."""
    due: int
    """The first tick on which traits have something to resolve."""
    next_review: int
    review: int
    rounds: int
    happening_count: int
    firing_count: int
    effects: int
    """A bit for each effect among the firings."""
    trait_work: int
    last_trait: Int32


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
    hazard: Blow
    """One that nobody deals."""
    blow: Blow
    cause: BlowCause
    terms: Terms
    happening: Happening
    """The one being answered."""
    stack: Annotated[list[float], Room(c.STACK)]
    seated: Annotated[list[int], Room(c.WAVE_KITS)]
    """The kind of enemy in each of the wave's kits."""
    body_rows: int
    thing_rows: int
    event_rows: int
    truncated: bool
    floor: Floor
    tallies: Annotated[list[int], Room(c.SOURCES * c.TALLIES)]
    happenings: Annotated[list[Happening], Room(c.QUEUE)]
    firings: Annotated[list[Firing], Room(c.QUEUE)]
    kits: Annotated[list[Kit], Room(c.WAVE_KIT + c.WAVE_KITS, lean=2)]
