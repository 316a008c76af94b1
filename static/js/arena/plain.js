// The arena of replays that were saved before maps had art. It also stands in for a picture that cannot be had.
import { CELL, ITEM_COLOURS, START_X } from "./items.js";
import { TURN, disc, radial, ray, ring, star, stroke } from "./shapes.js";

const HALF = CELL / 2;

export function drawPlainArena(context, radius) {
  const wall = radius * 0.04;
  disc(
    context,
    0,
    0,
    radius + wall * 1.8,
    radial(context, 0, 0, radius, radius + wall * 1.8, "#3f7fd070", "#3f7fd000"),
  );
  disc(context, 0, 0, radius + wall, radial(context, 0, 0, radius, radius + wall, "#141a26", "#3a465e", "#1b2230"));
  disc(context, 0, 0, radius, radial(context, 0, 0, 0, radius, "#1f2a3f", "#1a2335", "#151c2b", "#0e131d"));

  const hair = radius / 260;
  for (let distance = START_X; distance < radius - 0.5; distance += START_X)
    ring(context, 0, 0, distance, "#7fa8e81a", hair);
  context.beginPath();
  for (let spoke = 0; spoke < 12; spoke++) ray(context, 0, 0, (spoke * TURN) / 12, START_X, radius);
  stroke(context, "#7fa8e810", hair);
  context.beginPath();
  for (let mark = 0; mark < 72; mark++)
    ray(context, 0, 0, (mark * TURN) / 72, radius * (mark % 6 ? 0.98 : 0.955), radius);
  stroke(context, "#7fa8e83c", hair);
  star(context, 0, 0, 4, 1.5, 0.4);
  stroke(context, "#7fa8e826", hair);

  for (let lamp = 0; lamp < 12; lamp++) {
    const middle = ((lamp + 0.5) * TURN) / 12;
    context.beginPath();
    context.arc(0, 0, radius + wall / 2, middle - 0.07, middle + 0.07);
    stroke(context, "#f5b544c0", wall * 0.26);
  }
  ring(context, 0, 0, radius + hair, "#8cc2ffb0", hair * 2);
}

function pad(context, x, y, colour) {
  context.beginPath();
  context.roundRect(x - HALF * 0.94, y - HALF * 0.94, CELL * 0.94, CELL * 0.94, HALF * 0.3);
  context.fillStyle = `${colour}38`;
  context.fill();
}

const PAINTERS = {
  Obstacle(context, x, y, colour) {
    disc(context, x + 0.04, y - 0.06, HALF * 1.1, "#00000066");
    disc(context, x, y, HALF, "#566178");
    disc(context, x - 0.02, y + 0.03, HALF * 0.72, colour);
    disc(context, x - 0.06, y + 0.08, HALF * 0.24, "#eef2fa");
  },
  GravityDevice(context, x, y, colour) {
    disc(context, x, y, HALF * 1.9, radial(context, x, y, HALF * 0.6, HALF * 1.9, `${colour}90`, `${colour}00`));
    disc(context, x, y, HALF * 0.9, "#0c0716");
    ring(context, x, y, HALF * 0.9, colour, HALF * 0.24);
    disc(context, x, y, HALF * 0.26, "#f1e6ff");
  },
  SpeedBoost(context, x, y, colour) {
    pad(context, x, y, colour);
    context.beginPath();
    for (const offset of [-0.13, 0.02]) {
      context.moveTo(x + offset, y + 0.12);
      context.lineTo(x + offset + 0.11, y);
      context.lineTo(x + offset, y - 0.12);
    }
    stroke(context, colour, 0.05);
  },
  DamageBoost(context, x, y, colour) {
    pad(context, x, y, colour);
    star(context, x, y, 4, HALF * 0.76, HALF * 0.26);
    context.fillStyle = colour;
    context.fill();
  },
};

export function drawPlainItem(context, item, x, y) {
  PAINTERS[item](context, x, y, ITEM_COLOURS[item]);
}
