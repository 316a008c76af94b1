"""The rows that a battle writes for its caller."""

from typing import Annotated

from battle.engine.layout import Bits, Byte, Int32, Mask, Room, Short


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
    shield: float
    mana: float
    statuses: Mask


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
