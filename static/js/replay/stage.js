// Draws one moment of a replay on a canvas.
import { drawFloor } from "../arena/floor.js";
import { arenaView } from "../arena/view.js";
import { drawBody, drawHitbox, drawTrail } from "./bodies.js";
import { drawEffects } from "./effects.js";
import { drawShot, drawZone } from "./things.js";

const PAINTERS = { zone: drawZone, shot: drawShot, top: drawBody, enemy: drawBody, summon: drawBody };
const CROWD = 150;

// The floor never changes, so it has a canvas of its own behind the one that is redrawn.
export function createStage(floor, canvas) {
  const context = canvas.getContext("2d");
  let view;

  return {
    get view() { return view; },

    layOut(tape) {
      view = arenaView(canvas, tape.arena.arena_radius);
      Object.assign(floor, { width: canvas.width, height: canvas.height });
      const pen = floor.getContext("2d");
      view.enter(pen);
      drawFloor(pen, tape.arena);
    },

    draw(tape, pictures, now, { hitboxes, overlay }) {
      const tick = Math.min(now, tape.ticks);
      const actors = tape.actorsAt(tick);
      const scene = { context, view, tape, pictures, tick, crowded: actors.length > CROWD };
      context.resetTransform();
      context.clearRect(0, 0, canvas.width, canvas.height);
      context.imageSmoothingQuality = "medium";
      view.enter(context);
      for (const top of tape.tops) drawTrail(scene, top);
      for (const actor of actors) PAINTERS[actor.type](scene, actor);
      drawEffects(scene, now);
      if (hitboxes) for (const actor of actors) drawHitbox(scene, actor);
      overlay?.(scene);
    },
  };
}
