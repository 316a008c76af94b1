// A map's items as a Map from "x,y" to the item's key.
import { CELL, START_X } from "../arena/floor.js";

const USUAL_TOP_RADIUS = 1.3;
const SYMMETRIES = {
  none: (x, y) => [[x, y]],
  leftRight: (x, y) => [
    [x, y],
    [-x, y],
  ],
  upDown: (x, y) => [
    [x, y],
    [x, -y],
  ],
  both: (x, y) => [
    [x, y],
    [-x, y],
    [x, -y],
    [-x, -y],
  ],
  half: (x, y) => [
    [x, y],
    [-x, -y],
  ],
  quarter: (x, y) => [
    [x, y],
    [-y, x],
    [-x, -y],
    [y, -x],
  ],
};

export const coordinates = (key) => key.split(",").map(Number);
export const fits = (x, y, radius) => Math.hypot(x, y) * CELL + CELL / 2 < radius;

export function fromPlacements(placements) {
  return new Map(placements.map(({ grid_x, grid_y, item }) => [`${grid_x},${grid_y}`, item]));
}

export function toPlacements(cells) {
  return [...cells].map(([key, item]) => {
    const [grid_x, grid_y] = coordinates(key);
    return { grid_x, grid_y, item };
  });
}

function around(x, y, reach) {
  const cells = [];
  const span = Math.floor(reach);
  for (let dx = -span; dx <= span; dx++) {
    for (let dy = -span; dy <= span; dy++) if (Math.hypot(dx, dy) < reach) cells.push([x + dx, y + dy]);
  }
  return cells;
}

export function underBrush(x, y, size, symmetry) {
  return around(x, y, size / 2).flatMap((cell) => SYMMETRIES[symmetry](...cell));
}

// Every cell on the way, so that a fast drag leaves no gaps.
export function between([fromX, fromY], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY), 1);
  return Array.from({ length: steps + 1 }, (_, step) => [
    Math.round(fromX + ((toX - fromX) * step) / steps),
    Math.round(fromY + ((toY - fromY) * step) / steps),
  ]);
}

// Whether obstacles keep a top of the usual size from travelling between the two start points.
export function wallsInAStart(cells, radius) {
  const closed = new Set();
  for (const [key, item] of cells) {
    if (item === "Obstacle")
      around(...coordinates(key), USUAL_TOP_RADIUS / CELL + 0.5).forEach((cell) => closed.add(`${cell}`));
  }
  const start = START_X / CELL;
  const frontier = [[-start, 0]];
  for (const [x, y] of frontier) {
    if (closed.has(`${x},${y}`) || Math.hypot(x, y) * CELL > radius - USUAL_TOP_RADIUS) continue;
    if (x === start && y === 0) return false;
    closed.add(`${x},${y}`);
    frontier.push([x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]);
  }
  return true;
}
