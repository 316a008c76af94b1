// What the picture takes in at each moment. The whole path is worked out beforehand, so the camera can move ahead of
// the action, and seeking finds the same framing as playing.
import { MARGIN } from "../arena/view.js";
import { CROWD } from "./tape.js";

const STRIDE_TICKS = 4;
// How many strides either way the pan and the zoom are smoothed over.
const [PAN, ZOOM] = [12, 8];
const NEAREST_ENEMIES = 3;
// Metres kept clear round a body, for its weapon and labels.
const ROOM = 2.6;
const LEAST_REACH = 6;
const MOST_ZOOM = 2.4;
// The most that the reach changes in a stride, in metres.
const ZOOM_STEP = 0.27;

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

// A trial in which neither top moves needs only the middle of the arena.
export function isCloseUp({ mode, tops, ticks }) {
  return mode === "dummy" && tops.every((top) => top.x(0) === top.x(ticks) && top.y(0) === top.y(ticks));
}

// A camera gives the framing `at` a tick, and the `closest` reach that it ever has.
export function stillCamera(tape, { width, height }) {
  const widest = Math.max(...tape.tops.map((top) => top.radius));
  const closeUp = Math.max(widest + 2.8, (Math.abs(tape.tops[0].x(0)) + widest + 2) * Math.min(1, height / width));
  const reach = (isCloseUp(tape) ? closeUp : tape.arena.arena_radius) * MARGIN;
  return { closest: reach, at: () => ({ x: 0, y: 0, reach }) };
}

// The edges of what must be seen: tops, bosses, and the enemies nearest to the top. A crowd is seen whole.
function boundsAt(tape, tick) {
  const spot = (body) => ({ x: body.x(tick), y: body.y(tick), room: body.radiusAt(tick) + ROOM });
  const [actors, hero] = [tape.actorsAt(tick), spot(tape.tops[0])];
  const distance = ({ x, y }) => Math.hypot(x - hero.x, y - hero.y);
  const enemies = actors.filter(({ type }) => type === "enemy").map(spot);
  const spots = [
    hero,
    ...actors.filter(({ isLeading }) => isLeading).map(spot),
    ...enemies.sort((one, other) => distance(one) - distance(other)).slice(0, NEAREST_ENEMIES),
  ];
  const edge = tape.arena.arena_radius * MARGIN;
  if (enemies.length > CROWD) spots.push({ x: 0, y: 0, room: edge });
  const along = (axis) => ({
    low: Math.max(-edge, Math.min(...spots.map((each) => each[axis] - each.room))),
    high: Math.min(edge, Math.max(...spots.map((each) => each[axis] + each.room))),
  });
  return { x: along("x"), y: along("y") };
}

function averaged(values, span) {
  return values.map((_, place) => {
    const near = values.slice(Math.max(0, place - span), place + span + 1);
    return near.reduce((sum, value) => sum + value) / near.length;
  });
}

// Two passes, so that speed changes gradually too.
const smoothed = (values, span) => averaged(averaged(values, span / 2), span / 2);

// Widens early and narrows late, so that it is never less than is needed and never changes fast.
function unhurried(needed) {
  let last = 0;
  const lagging = (reach) => (last = Math.max(reach, last - ZOOM_STEP));
  return needed.map(lagging).reverse().map(lagging).reverse();
}

export function followingCamera(tape, canvas) {
  const edge = tape.arena.arena_radius * MARGIN;
  const closest = Math.min(edge, Math.max(LEAST_REACH, edge / MOST_ZOOM));
  const shorter = Math.min(canvas.width, canvas.height);
  const stretch = { x: canvas.width / shorter, y: canvas.height / shorter };
  const bounds = Array.from({ length: Math.ceil(tape.ticks / STRIDE_TICKS) + 2 }, (_, stride) =>
    boundsAt(tape, Math.min(stride * STRIDE_TICKS, tape.ticks)),
  );
  const pan = (axis) =>
    smoothed(
      bounds.map((box) => (box[axis].low + box[axis].high) / 2),
      PAN,
    );
  const path = { x: pan("x"), y: pan("y") };
  const needed = bounds.map((box, stride) => {
    const along = (axis) =>
      Math.max(path[axis][stride] - box[axis].low, box[axis].high - path[axis][stride]) / stretch[axis];
    return clamp(Math.max(along("x"), along("y")), closest, edge);
  });
  path.reach = smoothed(unhurried(needed), ZOOM);

  return {
    closest,
    at(tick) {
      const [stride, share] = [Math.floor(tick / STRIDE_TICKS), (tick / STRIDE_TICKS) % 1];
      const read = (name) => path[name][stride] * (1 - share) + path[name][stride + 1] * share;
      const reach = read("reach");
      // It never pans further than shows the rim.
      const held = (axis) => {
        const slack = Math.max(0, edge - reach * stretch[axis]);
        return clamp(read(axis), -slack, slack);
      };
      return { x: held("x"), y: held("y"), reach };
    },
  };
}
