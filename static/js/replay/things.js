// Shots and zones.
import { circle, disc, polar, ring, stroke } from "../arena/shapes.js";
import { SIDES, actorColour } from "./palette.js";
import { frameAt, glow, stamp } from "./pictures.js";

// A tail is as long as this allows, so that a slow shot shows its curve and a fast one is no streak.
const TAIL = { ticks: 16, metres: 3.2, joints: 8 };
const BOUNCE_TICKS = 8;

// The tail follows the path, which may curve or bounce. Strokes of falling length overlap, so that it tapers and fades.
function drawTail({ context, tick }, shot, radius, colour) {
  const speed = Math.hypot(shot.x(tick) - shot.x(tick - 1), shot.y(tick) - shot.y(tick - 1));
  const stride = Math.min(TAIL.ticks, TAIL.metres / speed) / TAIL.joints;
  context.lineJoin = "round";
  for (const share of [1, 0.75, 0.5]) {
    context.beginPath();
    for (let joint = 0; joint <= TAIL.joints * share; joint++)
      context.lineTo(shot.x(tick - joint * stride), shot.y(tick - joint * stride));
    stroke(context, `${colour}2c`, radius * (2.2 - 1.8 * share));
  }
}

// No event tells of a bounce. It is a turn away from the wall, within one tick, right beside it.
function drawBounce({ context, tape, tick, view }, shot, colour) {
  for (let then = Math.floor(tick); then > Math.max(shot.born, tick - BOUNCE_TICKS); then--) {
    const [x, y] = [shot.x(then), shot.y(then)];
    const [distance, outwards] = [Math.hypot(x, y), Math.atan2(y, x)];
    const step = Math.hypot(x - shot.x(then - 1), y - shot.y(then - 1));
    if (Math.abs(distance - tape.arena.arena_radius) > shot.radius + step) continue;
    if (Math.cos(shot.angle(then - 1) - outwards) < 0.1 || Math.cos(shot.angle(then) - outwards) > -0.1) continue;
    const age = (tick - then) / BOUNCE_TICKS;
    glow(context, x, y, 1.1, colour, 1 - age);
    return ring(context, x, y, 0.3 + 0.7 * age, colour, view.pixel * 2 * (1 - age));
  }
}

export function drawShot(scene, shot) {
  const { context, pictures, tick, view, crowded } = scene;
  const [x, y, colour] = [shot.x(tick), shot.y(tick), actorColour(shot)];
  const [radius, angle] = [Math.max(shot.radius, view.pixel * 3), shot.angle(tick)];
  if (!crowded) {
    drawTail(scene, shot, radius, colour);
    drawBounce(scene, shot, colour);
    glow(context, x, y, radius * 2.3, colour, 0.7);
  }
  stamp(context, frameAt(pictures[shot.source.picture], tick - shot.born), x, y, angle, radius * 2.2);
}

export function drawZone({ context, pictures, tape, tick, view }, zone) {
  const [x, y, colour] = [zone.x(tick), zone.y(tick), actorColour(zone)];
  const radius = zone.radius * Math.min(1, 0.5 + (tick - zone.born) / 12);
  context.save();
  if (Math.hypot(x, y) + radius > tape.arena.arena_radius) {
    circle(context, 0, 0, tape.arena.arena_radius);
    context.clip();
  }
  context.globalAlpha = Math.min(1, 0.2 + (zone.gone - tick) / 15);
  disc(context, x, y, radius, `${colour}26`);
  ring(context, x, y, radius * (((tick - zone.born) / 45) % 1), `${colour}40`, view.pixel * 2);
  ring(context, x, y, radius - view.pixel * 2, `${colour}b0`, view.pixel * 1.5);
  for (let mote = 0; mote < 7; mote++) {
    const [turn, distance] = [mote * 2.4 + zone.id + tick / 70, radius * (0.35 + mote * 0.08)];
    disc(context, ...polar(x, y, turn, distance), view.pixel * (1.6 + Math.sin(tick / 9 + mote)), `${colour}c0`);
  }

  // The dashed rim says whose it is.
  circle(context, x, y, radius);
  context.setLineDash([view.pixel * 5, view.pixel * 5]);
  context.lineDashOffset = tick * view.pixel * 0.3;
  stroke(context, SIDES[zone.side], view.pixel * 1.2);
  context.globalAlpha *= 0.55;
  stamp(context, frameAt(pictures[zone.source.picture], tick - zone.born), x, y, 0, Math.min(radius, 1.6));
  context.restore();
}
