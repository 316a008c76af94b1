// The arena and its map items, for the replay player and the map editor. The context must be in world units.
// An arena's `art` gives the place in `pictures` of its floor, its rim and each item.
import { frameAt, stamp } from "../replay/pictures.js";
import { CELL, ITEM_COLOURS } from "./items.js";
import { drawPlainArena, drawPlainItem } from "./plain.js";
import { TURN, circle } from "./shapes.js";

export * from "./items.js";

// The floor's share of the rim's width.
const RIM_HOLE = 0.93;

export function drawItem(context, { grid_x, grid_y, item }, picture) {
  if (picture?.image) stamp(context, picture, grid_x * CELL, grid_y * CELL, 0, CELL, CELL);
  else drawPlainItem(context, item, grid_x * CELL, grid_y * CELL);
}

// One faint shape for all the devices, so that a cluster is no brighter than a single one.
function drawGravityFields(context, placements, range) {
  const devices = placements.filter(({ item }) => item === "GravityDevice");
  for (const share of [1, 0.66, 0.33]) {
    context.beginPath();
    for (const { grid_x, grid_y } of devices) {
      context.moveTo(grid_x * CELL + range * share, grid_y * CELL);
      context.arc(grid_x * CELL, grid_y * CELL, range * share, 0, TURN);
    }
    context.fillStyle = `${ITEM_COLOURS.GravityDevice}0d`;
    context.fill();
  }
}

// Changes only when an animated part shows another frame, so a painted floor can be kept until then.
export function floorStamp({ art = {} }, pictures, tick) {
  return Object.values(art)
    .map((place) => frameAt(pictures[place], tick)?.end)
    .join();
}

export function drawFloor(context, { arena_radius, placements, gravity_range = 3, art = {} }, pictures = [], tick = 0) {
  const shown = Object.fromEntries(Object.entries(art).map(([name, place]) => [name, frameAt(pictures[place], tick)]));
  const side = 2 * arena_radius;
  if (!shown.floor?.image || !shown.rim?.image) drawPlainArena(context, arena_radius);
  context.imageSmoothingQuality = "medium";
  context.save();
  circle(context, 0, 0, arena_radius);
  context.clip();
  stamp(context, shown.floor, 0, 0, 0, side, side);
  drawGravityFields(context, placements, gravity_range);
  context.restore();
  stamp(context, shown.rim, 0, 0, 0, side / RIM_HOLE, side / RIM_HOLE);
  for (const placement of placements) drawItem(context, placement, shown[placement.item]);
}
