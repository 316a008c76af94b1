"""When a shot, zone or summon lets its payload go. Payloads queue up and are played with the tick's casts."""

from battle.engine import constants as c
from battle.engine.constants import ZERO
from battle.engine.jit import copy, full_only_inlined, inlined, is_full
from battle.engine.state import Charge, TeamInPlay, Thing, World


@full_only_inlined
def release(w: World, side: TeamInPlay, charge: Charge, x: float, y: float, source: int) -> None:
    queued = side.releases[side.release_count]
    side.release_count += 1
    queued.x, queued.y, queued.source = x, y, source
    copy(queued.charge, charge)
    charge.trigger = c.NO_TRIGGER


@full_only_inlined
def on_hit(w: World, side: TeamInPlay, thing: Thing, source: int) -> None:
    if thing.charge.trigger == c.ON_HIT:
        release(w, side, thing.charge, thing.x, thing.y, source)


@full_only_inlined
def on_end(w: World, side: TeamInPlay, thing: Thing, source: int) -> None:
    """However it ends, a payload that was waiting for the end or for a timer is let go."""
    if thing.charge.trigger >= c.ON_EXPIRY:
        release(w, side, thing.charge, thing.x, thing.y, source)


@inlined
def lives_on(w: World, side: TeamInPlay, thing: Thing, source: int) -> bool:
    """Called when `life` runs out, which may have been only a trigger's timer."""
    if not is_full(w) or thing.charge.life_after <= ZERO:
        return False
    thing.life, thing.charge.life_after = thing.charge.life_after, ZERO
    on_end(w, side, thing, source)
    return True
