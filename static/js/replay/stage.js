// Draws one moment of a replay on a canvas.
import { drawFloor } from "../arena/floor.js";
import { arenaView } from "../arena/view.js";
import { drawBody, drawHitbox, drawUnderTop } from "./bodies.js";
import { createEffects } from "./effects.js";
import { createLabels } from "./labels.js";
import { drawShot, drawZone } from "./things.js";

const PAINTERS = { zone: drawZone, shot: drawShot, top: drawBody, enemy: drawBody, summon: drawBody };
const CROWD = 150;
// However small an enemy or summon is, it is drawn with at least this radius in CSS pixels.
const LEAST_SIZE = 8;

// A trial in which neither top moves needs only the middle of the arena.
export function isCloseUp({ mode, tops, ticks }) {
  return mode === "dummy" && tops.every((top) => top.x(0) === top.x(ticks) && top.y(0) === top.y(ticks));
}

function shownRadius(tape, { width, height }) {
  if (!isCloseUp(tape)) return tape.arena.arena_radius;
  const widest = Math.max(...tape.tops.map((top) => top.radius));
  return Math.max(widest + 2.8, ((Math.abs(tape.tops[0].x(0)) + widest + 2) * height) / width);
}

// The floor never changes, so it has a canvas of its own behind the one that is redrawn.
export function createStage(floor, canvas) {
  const context = canvas.getContext("2d");
  let view, drawEffects, drawLabels;

  return {
    get view() {
      return view;
    },

    layOut(tape, pictures) {
      view = arenaView(canvas, shownRadius(tape, canvas));
      [drawEffects, drawLabels] = [createEffects(tape), createLabels(tape)];
      Object.assign(floor, { width: canvas.width, height: canvas.height });
      const pen = floor.getContext("2d");
      view.enter(pen);
      drawFloor(pen, tape.arena, pictures);
    },

    draw(tape, pictures, now, { hitboxes, overlay }) {
      const tick = Math.min(now, tape.ticks);
      const actors = tape.actorsAt(tick);
      const sizeOf = (body) =>
        Math.hypot(body.radiusAt(tick), body.type === "top" || hitboxes ? 0 : LEAST_SIZE * view.pixel);
      const scene = { context, view, tape, pictures, tick, sizeOf, crowded: actors.length > CROWD };
      context.resetTransform();
      context.clearRect(0, 0, canvas.width, canvas.height);
      context.imageSmoothingQuality = "medium";
      view.enter(context);
      for (const top of tape.tops) drawUnderTop(scene, top);
      for (const actor of actors) PAINTERS[actor.type](scene, actor);
      drawEffects(scene, now);
      drawLabels(scene, now);
      if (hitboxes) for (const actor of actors) drawHitbox(scene, actor);
      overlay?.(scene);
    },
  };
}
