"""One battle, tick by tick."""

from dataclasses import dataclass

from battle.engine.constants import Outcome
from battle.engine.outputs import BodyFrame, Event, ThingFrame
from battle.simulator.packed import PackedBattle, Rows, Tape, room_for
from battle.simulator.results import Results, results_of
from battle.simulator.sources import Source

MOST_BODY_FRAMES, MOST_THING_FRAMES, MOST_EVENTS = 600_000, 600_000, 200_000


@dataclass(frozen=True)
class Recording:
    """Three NumPy record arrays, each in order of `tick`. Tick 0 is the launch; a frame is the state after its tick.

    A `uid` names one body or thing for its whole life: A's top is 0, B's top or the dummy is 1. A `source` is a place
    in `sources`, which gives its side, kind and id: a body is a build, an enemy, a summon's spell or the dummy, and a
    thing is a weapon's shot or a spell's. Lengths are metres from the centre, angles radians from +x towards +y.
    """

    bodies: Rows
    """tick, uid, source, x, y, angle (its weapon's), radius, hp, hp_max, shield, mana, statuses (a bit for each status
    index), stunned, slowed, boosted (by a speed pad), empowered (by a damage pad)."""
    things: Rows
    """tick, uid, source, is_zone (else a shot), damage_type, x, y, vx, vy, radius."""
    events: Rows
    """tick, kind, body (a uid, or -1), source (or -1), x, y, value, detail. EventKind says what each kind holds."""
    result: Results
    """Of this one battle."""
    mana_max: tuple[float, float]
    truncated: bool
    """The battle was too crowded to record to its end. `result` is still the whole battle's."""

    @property
    def sources(self) -> tuple[Source, ...]:
        return self.result.sources

    @property
    def outcome(self) -> Outcome:
        return Outcome(int(self.result.outcomes[0]))

    @property
    def ticks(self) -> int:
        """The last tick recorded."""
        return int(self.bodies["tick"][-1])

    def frames_of(self, uid: int) -> Rows:
        frames: Rows = self.bodies[self.bodies["uid"] == uid]
        return frames

    def trace(self) -> list[list[float]]:
        """A duel's rows of [tick, a_x, a_y, a_hp, b_x, b_y, b_hp], from tick 1."""
        a, b = (self.frames_of(uid)[["x", "y", "hp"]][1:].tolist() for uid in (0, 1))
        return [[tick, *left, *right] for tick, (left, right) in enumerate(zip(a, b, strict=True), 1)]


def record(packed: PackedBattle, seed: int, index: int) -> Recording:
    room = ((BodyFrame, MOST_BODY_FRAMES), (ThingFrame, MOST_THING_FRAMES), (Event, MOST_EVENTS))
    bodies, things, events = (room_for(kind, rows) for kind, rows in room)
    tape = Tape(bodies, things, events)
    result = results_of(packed, [packed.play(seed, index, 1, tape=tape)])
    a_mana, b_mana = (float(kit.head["deck"]["core"]["mana_max"]) for kit in packed.contenders)
    return Recording(tape.bodies, tape.things, tape.events, result, (a_mana, b_mana), tape.truncated)
