// Shots and zones.
import { TURN, circle, disc, polar, ring, stroke } from "../arena/shapes.js";
import { SIDES, actorColour } from "./palette.js";
import { glow, stamp } from "./pictures.js";

const TAIL_TICKS = 6;

export function drawShot({ context, pictures, tick, view, crowded }, shot) {
  const [x, y, colour] = [shot.x(tick), shot.y(tick), actorColour(shot)];
  const [radius, angle] = [Math.max(shot.radius, view.pixel * 2.5), shot.angle(tick)];
  if (!crowded) {
    // The tail follows the path, which may curve or bounce.
    const edge = (side) =>
      Array.from({ length: TAIL_TICKS + 1 }, (_, age) => {
        const then = tick - age;
        const width = radius * 0.7 * (1 - age / TAIL_TICKS);
        return polar(shot.x(then), shot.y(then), shot.angle(then) + (side * TURN) / 4, width);
      });
    context.beginPath();
    for (const point of [...edge(1), ...edge(-1).reverse()]) context.lineTo(...point);
    context.fillStyle = `${colour}50`;
    context.fill();
    glow(context, x, y, radius * 2.3, colour, 0.7);
  }
  stamp(context, pictures[shot.source.picture], x, y, angle, radius * 2.2);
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
  stamp(context, pictures[zone.source.picture], x, y, 0, Math.min(radius, 1.6));
  context.restore();
}
