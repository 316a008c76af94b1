"""What no designer can change: time, the grid, the budgets and the kernel's codes."""

import math
from enum import IntEnum

from battle.engine.layout import f32

TICKS_PER_SECOND = 60
TIME_LIMIT = 180 * TICKS_PER_SECOND
SAMPLE_TICKS = 30
"""HP curves and damage over time are looked at this often."""
WORK_TICKS = 10 * SAMPLE_TICKS
CURVE_SCALE = f32(1 << 20)
NEVER = 10**9
WAVE_PAUSE = TICKS_PER_SECOND
PATIENCE = 30 * TICKS_PER_SECOND

DT = f32(1 / TICKS_PER_SECOND)
ZERO, HALF, ONE, TWO = f32(0), f32(0.5), f32(1), f32(2)
PI, TAU = f32(math.pi), f32(math.tau)
TINY = f32(1e-6)
RECOVERY = f32(4)
"""After a stun, a minion is back to its pace in a quarter of a second."""

# Budgets. Those that reading a deck settles are in workshop.content.decks.
SPAWNS_PER_CAST = 64
SUMMONS = 8
SHOTS = 512
ZONES = 64
BODIES = 256
AFFLICTIONS = 64
CHAIN = 4
"""How deep traits may set each other off."""
TRAITS = 256
INSTRUCTIONS = 16_384
"""For all of one body's traits together."""
CHANGES = 32
QUEUE = 4096
FREE_CASTS = 256
WORK = 400_000_000
"""Pair tests in one battle: about a second of computing."""

# Room for whatever the budgets allow.
SLOTS = 32
RESONANCES = 64
PIERCE = 16
DAMAGE_TYPES = 6
CARDS = SLOTS + RESONANCES + TRAITS
STATUSES = 32
STEPS = 4096 + TRAITS
STACK = 128
WAVE_KITS = 17
SOURCES = 1024
EVENTS_PER_TICK = 2048
CAST_MEMORY = 4096
"""How many of a top's latest casts keep count of their spawns."""

# Ceilings that keep stacked factors and repeated bounces finite.
MOST_DAMAGE = f32(1e6)
MOST_SPEED = f32(1000)
MOST_RADIUS, LEAST_RADIUS = f32(24), f32(0.01)
MOST_LIFETIME = f32(60)
MOST_FACTOR = f32(10)
MOST_AMPLIFICATION = f32(1000)
MOST_NUMBER = f32(1e12)
TALLY_SCALE = f32(1 << 16)

# The map.
CELL = f32(0.5)
ITEM_RADIUS = f32(0.25)
ROWS = 97
ITEMS = 7400
FIELD_SIDE = 196
FIELD_CELL = f32(0.25)
FIELD_UNIT = f32(1 / 16)
OBSTACLE, GRAVITY, SPEED_PAD, DAMAGE_PAD = range(4)

UNARMED, MELEE, RANGED = range(3)
PROJECTILE, ZONE, SUMMON = range(3)
NO_TRIGGER, ON_HIT, ON_EXPIRY, ON_TIMER = range(4)
REFRESH, INTENSITY, INDEPENDENT = range(3)
EVERY_N, HP_BELOW, ENEMY_NEARBY, PLAY, ACT, RESONATE, OVERRUN = range(7)
"""The steps of a deck's program. The gates come first."""

# Kits by number: A's, B's, those of the statuses on A's side and on B's, every summon's, then the wave's enemies'.
STATUS_KIT, SUMMON_KIT, WAVE_KIT = 2, 4, 5

# Traits. Casts of one tick are played in the order of their events, and queued effects are applied in this order.
EVENTS = 13
ALWAYS, START, DEALING, TAKING, HIT, INTERVAL, HURT, CLASH, WALL, FIRE, CAST, KILL, FALL = range(EVENTS)
CLEANSE, AFFLICT, SHIELD, HEAL, GIVE_MANA, HARM, PUSH, CHANGE, AMPLIFY, FREE_CAST = range(10)
EVERY_EFFECT = -1
SELF, OTHER, NEXT, AROUND, AROUND_OTHER = range(5)
BY_ADDING, BY_FACTOR, TO_AT_LEAST, TO_AT_MOST = range(4)
STATS = 13
MAX_HP, RADIUS, MOVE_SPEED, ACCEL, STABILITY, EFFICIENCY, DAMAGE_OUT, DAMAGE_IN, FIRE_RATE = range(9)
CAST_DELAY, RECHARGE, MAX_MANA, MANA_REGEN = range(9, STATS)
SLOW_BEAT, FAST_BEAT = 30, 6
"""Ticks between two looks at a standing condition, while nothing happens."""

# The steps of a formula: those that push a value, those that change one, and those that make one of two.
NUMBER, HP, HP_MAX, HP_SHARE, SHIELD_LEFT, MANA, SPEED, STACKS, STACKS_BEFORE = range(9)
DAMAGE, DISTANCE, SECONDS, ENEMIES = range(9, 13)
NEGATE, NOT, ABS = range(13, 16)
ADD, SUBTRACT, MULTIPLY, DIVIDE, MIN, MAX, LESS, AT_MOST, GREATER, AT_LEAST, EQUAL, UNEQUAL, AND, OR = range(16, 30)

# What is tallied for each trait: how each of its events ended, then amounts in parts of TALLY_SCALE.
TALLIES = 11
FIRED, USED_UP, COOLING, UNMET, UNLUCKY, NO_TARGET, OVER_BUDGET, DEALT, HEALED, SHIELDED, PREVENTED = range(TALLIES)


class Outcome(IntEnum):
    A_WINS = 0
    B_WINS = 1
    DRAW = 2


class Budget(IntEnum):
    PAYLOAD_DEPTH = 0
    LOOP_COUNT = 1
    SPAWNS = 2
    SUMMONS = 3
    POOL = 4
    STATUSES = 5
    RESONANCES = 6
    WORK = 7
    TRAIT_CHAIN = 8
    TRAIT_ROOM = 9


class EventKind(IntEnum):
    """Each note says what the event's `body`, `source`, `value` and `detail` hold."""

    DAMAGE = 0
    """The body hurt, what hurt it, the HP lost, the damage type."""
    DAMAGE_OVER_TIME = 1
    """As DAMAGE, summed over up to half a second. The source is the status."""
    WALL = 2
    """The top that bounced, the wall or an obstacle, its speed."""
    CLASH = 3
    """One of the two bodies, its source, the closing speed, the other body. Placed where they touch."""
    FIRE = 4
    """The shooter, its weapon, the number of shots."""
    CAST = 5
    """The caster, its core, the mana paid, the cast's serial number."""
    SKIP = 6
    """The caster, its core, a price that is more than the core holds, the cast's first step."""
    GATE = 7
    """The caster, the LOGIC card, 1 if open and 0 if shut, the step."""
    ACTION = 8
    """The caster, the spell, its damage after modifiers, the step. Placed where it leaves from."""
    RELEASE = 9
    """The caster, the spell that carried the payload, nothing, the cast's serial number."""
    HOOK = 10
    """A free cast: the caster, the screw or trait, nothing, the hook's place in the Hook enum or -1 for a trait."""
    RESONANCE = 11
    """The caster, the recipe, nothing, the step."""
    STATUS = 12
    """The body afflicted, the status, its stacks."""
    SPAWN = 13
    """The enemy or summon, its source, its HP."""
    DEATH = 14
    """The body, its source."""
    WAVE = 15
    """Nobody, nothing, nothing, the wave's place in the gauntlet from 0."""
    BUDGET = 16
    """Nobody, what met the budget, how often, the Budget."""
    TRAIT = 17
    """The owner, the trait, its value, the first body that it acts on. For `always`, when it begins to hold."""
    HEAL = 18
    """The body healed, the trait, the HP gained."""
    SHIELD = 19
    """The body, the trait, the shield gained or, below 0, stripped."""
    ABSORB = 20
    """The body, what hit it, the shield lost, the damage type. Damage over time makes none."""
