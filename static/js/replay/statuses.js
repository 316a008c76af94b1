// What a status looks like on a body: a ring in its colour, and particles of its sprite or a shape of its own.
import { TURN, disc, polar, ray, ring, star, stroke } from "../arena/shapes.js";
import { statusColour } from "./palette.js";
import { frameAt, stamp } from "./pictures.js";

function filledStar(points, inner) {
  return (context, x, y, size, colour) => {
    star(context, x, y, points, size, size * inner, TURN / 4);
    context.fillStyle = colour;
    context.fill();
  };
}

function drop(context, x, y, size, colour) {
  context.beginPath();
  context.arc(x, y - size * 0.25, size * 0.62, Math.PI * 0.85, Math.PI * 0.15);
  context.lineTo(x, y + size * 1.1);
  context.fillStyle = colour;
  context.fill();
}

function spokes(count, from) {
  return (context, x, y, size, colour) => {
    context.beginPath();
    for (let spoke = 0; spoke < count; spoke++) ray(context, x, y, (spoke * TURN) / count, size * from, size);
    stroke(context, colour, size * 0.3);
  };
}

const bubble = (context, x, y, size, colour) => ring(context, x, y, size * 0.65, colour, size * 0.28);
const dot = (context, x, y, size, colour) => disc(context, x, y, size * 0.55, colour);

// By the game's index: a shape, and whether it rises (1), drips (-1) or circles (0).
const PARTICLES = {
  1: [drop, 1],
  2: [spokes(6, 0), 0],
  3: [bubble, 1],
  4: [drop, -1],
  5: [dot, -1],
  6: [filledStar(5, 0.45), 0],
  7: [filledStar(3, 0.5), 0],
  8: [spokes(4, 0.35), 0],
};
export const STUN = { index: 6 };
export const SLOW = { index: 2 };

export function drawStatuses({ context, view, pictures, tick }, x, y, radius, statuses) {
  const size = Math.max(view.pixel * 3.2, radius * 0.2);
  statuses.forEach((status, place) => {
    const [colour, orbit] = [statusColour(status), radius * 1.2 + view.pixel * (3 + 2.5 * place)];
    const [shape, drift] = PARTICLES[status.index] ?? [filledStar(4, 0.6), 0];
    const picture = frameAt(pictures[status.picture], tick);
    ring(context, x, y, orbit, `${colour}a0`, view.pixel * 1.3);
    for (let particle = 0; particle < 4; particle++) {
      const phase = (tick / 40 + particle * 0.37) % 1;
      const [left, top] = polar(
        x,
        y,
        ((particle + place * 0.4) * TURN) / 4 + (drift ? 0.6 : tick / 22),
        drift ? radius * 0.85 : orbit,
      );
      const [height, grown] = [top + drift * phase * radius, drift ? size * (1.4 - phase) : size];
      if (picture?.image) stamp(context, picture, left, height, 0, grown * 3, grown * 3);
      else shape(context, left, height, grown, colour);
    }
  });
}
