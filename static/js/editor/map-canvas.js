// Draws the map being edited. The floor is kept as a picture, so that moving the brush redraws little.
import { CELL, START_X, drawFloor, drawItem, floorStamp } from "../arena/floor.js";
import { ring, stroke } from "../arena/shapes.js";
import { arenaView } from "../arena/view.js";
import { wantsStillness } from "../art/motion.js";
import { colour } from "../dom.js";
import { loadPictures } from "../replay/pictures.js";
import { TICKS_PER_SECOND } from "../replay/tape.js";
import { fits, toPlacements } from "./cells.js";

function drawSwatch(canvas, item, picture) {
  const context = canvas.getContext("2d");
  context.reset();
  context.imageSmoothingQuality = "medium";
  const scale = canvas.width / CELL;
  context.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
  drawItem(context, { grid_x: 0, grid_y: 0, item }, picture);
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

// `redraw` is called when the art has arrived, and for each frame of art that moves.
export function mapCanvas(canvas, redraw) {
  const floor = document.createElement("canvas");
  let [art, pictures, tick] = [{}, [], 0];
  let view, wanted, frame;

  function animate(time) {
    const before = floorStamp({ art }, pictures, tick);
    tick = (time * TICKS_PER_SECOND) / 1000;
    if (floorStamp({ art }, pictures, tick) !== before) redraw();
    if (canvas.isConnected) frame = requestAnimationFrame(animate);
  }

  return {
    // Takes a picture for the floor, the rim and each item, by name.
    async dress(named) {
      wanted = named;
      const loaded = await loadPictures(Object.values(named));
      if (wanted !== named) return;
      [art, pictures] = [Object.fromEntries(Object.keys(named).map((name, place) => [name, place])), loaded];
      cancelAnimationFrame(frame);
      if (pictures.some(({ stills }) => stills) && !wantsStillness.matches) frame = requestAnimationFrame(animate);
      redraw();
    },

    drawSwatch: (swatch, item) => drawSwatch(swatch, item, pictures[art[item]]),

    cellAt: (event) => view.toWorld(event).map((metres) => Math.round(metres / CELL) + 0),

    drawMap(cells, radius, disputed) {
      const placements = toPlacements(cells);
      const outside = placements.map(({ grid_x, grid_y }) => [grid_x, grid_y]).filter((cell) => !fits(...cell, radius));
      view = arenaView(canvas, Math.max(radius, ...outside.map((cell) => Math.hypot(...cell) * CELL)));
      Object.assign(floor, { width: canvas.width, height: canvas.height });
      const context = floor.getContext("2d");
      view.enter(context);
      drawFloor(context, { arena_radius: radius, placements, art }, pictures, tick);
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
