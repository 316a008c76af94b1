// Draws the map being edited. The floor is kept as a picture, so that moving the brush redraws little.
import { CELL, START_X, drawFloor, drawItem } from "../arena/floor.js";
import { ring, stroke } from "../arena/shapes.js";
import { arenaView } from "../arena/view.js";
import { colour } from "../dom.js";
import { fits, toPlacements } from "./cells.js";

export function drawSwatch(canvas, item) {
  const context = canvas.getContext("2d");
  const scale = canvas.width / CELL;
  context.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
  drawItem(context, { grid_x: 0, grid_y: 0, item });
}

function drawGrid(context, radius, pixel) {
  context.beginPath();
  for (let offset = CELL / 2; offset < radius; offset += CELL) {
    const half = Math.sqrt(radius ** 2 - offset ** 2);
    for (const at of [offset, -offset]) {
      context.moveTo(at, -half);
      context.lineTo(at, half);
      context.moveTo(-half, at);
      context.lineTo(half, at);
    }
  }
  stroke(context, "#ffffff0d", pixel);
}

function drawStarts(context, pixel) {
  for (const [x, name, tone] of [
    [-START_X, "A", "side-a"],
    [START_X, "B", "side-b"],
  ]) {
    ring(context, x, 0, 1.3, colour(tone), pixel * 1.5);
    context.save();
    context.translate(x, 0);
    context.scale(pixel, -pixel);
    Object.assign(context, {
      font: "600 14px sans-serif",
      textAlign: "center",
      textBaseline: "middle",
      fillStyle: colour(tone),
    });
    context.fillText(name, 0, 0);
    context.restore();
  }
}

function outline(context, cells, tone, width) {
  context.beginPath();
  for (const [x, y] of cells) context.rect((x - 0.5) * CELL, (y - 0.5) * CELL, CELL, CELL);
  stroke(context, tone, width);
}

export function mapCanvas(canvas) {
  const floor = document.createElement("canvas");
  let view;
  return {
    cellAt: (event) => view.toWorld(event).map((metres) => Math.round(metres / CELL) + 0),

    drawMap(cells, radius, disputed) {
      const placements = toPlacements(cells);
      const outside = placements.map(({ grid_x, grid_y }) => [grid_x, grid_y]).filter((cell) => !fits(...cell, radius));
      view = arenaView(canvas, Math.max(radius, ...outside.map((cell) => Math.hypot(...cell) * CELL)));
      Object.assign(floor, { width: canvas.width, height: canvas.height });
      const context = floor.getContext("2d");
      view.enter(context);
      drawFloor(context, { arena_radius: radius, placements });
      drawGrid(context, radius, view.pixel);
      drawStarts(context, view.pixel);
      outline(context, [...outside, ...disputed], colour("bad"), view.pixel * 1.5);
    },

    drawBrush(cells) {
      const context = canvas.getContext("2d");
      context.reset();
      context.drawImage(floor, 0, 0);
      view.enter(context);
      outline(context, cells, colour("accent"), view.pixel);
    },
  };
}
