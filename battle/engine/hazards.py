"""Harm that comes with moving: the wall, obstacles and damage over time.

Where traits meddle it waits until both sides have moved, so that an amplifier sees the same field from either side.
"""

from battle.engine import constants as c
from battle.engine.constants import EventKind
from battle.engine.damage import hurt
from battle.engine.happenings import announce
from battle.engine.jit import inlined, is_full
from battle.engine.state import Fighter, TeamInPlay, World
from battle.engine.statuses import count_down_judged, judge_afflictions
from battle.engine.tape import note
from battle.engine.teams import slots
from battle.engine.wounds import wound


@inlined
def hurt_by_wall(w: World, side: TeamInPlay, top: Fighter) -> None:
    w.hazard.source = w.kits[side.contender].wall_source
    note(w, EventKind.WALL, top, w.hazard.source, top.speed, 0)
    if w.now.meddling:
        top.met_wall = w.now.harmed = w.now.interlude = True
    else:
        announce(w, top, c.WALL, hurt(w, top, w.tuning.wall_damage_k, w.hazard))


@inlined
def hurt_by_obstacle(w: World, side: TeamInPlay, top: Fighter) -> None:
    w.hazard.source = w.kits[side.contender].obstacle_source
    note(w, EventKind.WALL, top, w.hazard.source, top.speed, 0)
    if w.now.meddling:
        top.met_obstacle = w.now.harmed = w.now.interlude = True
    else:
        hurt(w, top, w.tuning.obstacle_damage, w.hazard)


@inlined
def take_harm(w: World) -> None:
    w.now.harmed = False
    for place in range(2):
        side = w.sides[place]
        for slot in slots(w, side):
            judge_afflictions(w, side.bodies[slot], w.sides[1 - place].power)
        top, kit = side.bodies[0], w.kits[side.contender]
        if top.met_wall:
            top.met_wall, w.hazard.source = False, kit.wall_source
            announce(w, top, c.WALL, wound(w, top, w.tuning.wall_damage_k, w.hazard))
        if top.met_obstacle:
            top.met_obstacle, w.hazard.source = False, kit.obstacle_source
            wound(w, top, w.tuning.obstacle_damage, w.hazard)
    for place in range(2 if is_full(w) else 0):
        for slot in slots(w, w.sides[place]):
            count_down_judged(w, w.sides[place].bodies[slot])
