"""Resolving traits: round after round of answering events and applying effects, until nothing is left."""

from battle.engine import constants as c
from battle.engine.answers import answer, answer_all
from battle.engine.changes import end_changes, restate
from battle.engine.constants import ZERO
from battle.engine.effects import apply_all
from battle.engine.happenings import queue_event, striker
from battle.engine.jit import called, copy, inlined
from battle.engine.state import World
from battle.engine.teams import slots


@inlined
def find_fallen(w: World) -> None:
    """A body gets one `fall` a tick. Only when none is left to answer are the rest counted as kills."""
    now = w.now
    now.falling = False
    for stage in range(2):
        for place in range(2):
            for slot in slots(w, w.sides[place]):
                body = w.sides[place].bodies[slot]
                if body.hp > ZERO or body.mourned:
                    continue
                if stage:
                    body.mourned = True
                    if w.sides[1 - place].listens >> c.KILL & 1:
                        queue_event(w, 1 - place, body.killer.owner, c.KILL, body.uid, body.last_damage, body.killer)
                elif body.listens >> c.FALL & 1 and body.next_fall <= now.tick:
                    body.next_fall, now.falling = now.tick + 1, True
                    queue_event(w, place, body.uid, c.FALL, striker(body.killer), body.last_damage, w.hazard.cause)
        if now.falling:
            return


@inlined
def review(w: World) -> None:
    """Looks at every `always` and `interval`, and ends the changes that are over."""
    now, happening = w.now, w.happening
    now.next_review, now.watching = c.NEVER, False
    now.review += 1
    happening.other, happening.damage, happening.effects = -1, ZERO, c.EVERY_EFFECT
    copy(happening.cause, w.hazard.cause)
    for place in range(2):
        for slot in slots(w, w.sides[place]):
            body = w.sides[place].bodies[slot]
            for event in (c.ALWAYS, c.INTERVAL):
                if body.listens >> event & 1:
                    happening.event = event
                    answer(w, body)
    for place in range(2):
        for slot in slots(w, w.sides[place]):
            end_changes(w, w.sides[place].bodies[slot])


@called
def resolve_traits(w: World) -> None:
    now = w.now
    now.falling |= w.sides[0].bodies[0].hp <= ZERO or (not w.sides[1].first and w.sides[1].bodies[0].hp <= ZERO)
    while True:
        if now.happening_count:
            answer_all(w, c.EVERY_EFFECT)
            now.happening_count = 0
        if now.stale:
            now.stale = False
            for place in range(2):
                for slot in slots(w, w.sides[place]):
                    if w.sides[place].bodies[slot].stale:
                        restate(w, w.sides[place].bodies[slot])
        if now.firing_count:
            apply_all(w)
        elif now.falling:
            find_fallen(w)
        elif now.next_review <= now.tick:
            review(w)
        else:
            break
        now.trait_work += w.sides[0].end + w.sides[1].end
    now.due, now.entered = now.next_review, False
