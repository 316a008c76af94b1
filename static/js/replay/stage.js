// Draws one moment of a replay on a canvas, for the player and for a video.
import { drawFloor, floorStamp } from "../arena/floor.js";
import { MARGIN, framedView } from "../arena/view.js";
import { drawBody, drawHitbox, drawUnderTop } from "./bodies.js";
import { followingCamera, isCloseUp, stillCamera } from "./camera.js";
import { createEffects } from "./effects.js";
import { createLabels } from "./labels.js";
import { BACKGROUND } from "./palette.js";
import { CROWD } from "./tape.js";
import { drawShot, drawZone } from "./things.js";

const PAINTERS = { zone: drawZone, shot: drawShot, top: drawBody, enemy: drawBody, summon: drawBody };
// However small an enemy or summon is, it is drawn with at least this radius in CSS pixels.
const LEAST_SIZE = 8;
// On a stage of more CSS pixels than this, lines and labels grow with it.
const PLAIN_SIDE = 640;
const WIDEST_FLOOR = 3072;
const FLOOR_PIXELS = 24_000_000;

// The floor is painted as sharp as the camera will ever need it, and then only copied. Each look of an animated one is
// kept while there is room; after that the newest makes way, since in a loop the oldest is the next one needed.
function createFloor(tape, pictures) {
  const reach = tape.arena.arena_radius * MARGIN;
  const looks = new Map();

  function paint(side, tick) {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = canvas.getContext("2d", { alpha: false });
    pen.fillStyle = BACKGROUND;
    pen.fillRect(0, 0, side, side);
    framedView(canvas, { x: 0, y: 0, reach }, 1).enter(pen);
    drawFloor(pen, tape.arena, pictures, tick);
    return canvas;
  }

  return ({ context, view, tick }, scale) => {
    const side = Math.max(1, Math.min(WIDEST_FLOOR, Math.round(2 * reach * scale)));
    const look = floorStamp(tape.arena, pictures, tick);
    if (looks.values().next().value?.width !== side) looks.clear();
    if (!looks.has(look)) {
      if ((looks.size + 1) * side * side > FLOOR_PIXELS) looks.delete([...looks.keys()].at(-1));
      looks.set(look, paint(side, tick));
    }
    const place = [...view.toCanvas(-reach, reach), 2 * reach * view.scale, 2 * reach * view.scale];
    // At its own size it is copied pixel for pixel.
    context.drawImage(looks.get(look), ...(scale === view.scale ? place.map(Math.round) : place));
  };
}

export function createStage(canvas) {
  const context = canvas.getContext("2d", { alpha: false });
  let tape, pictures, drawGround, drawEffects, drawLabels, cameras, ratio, view;

  return {
    get view() {
      return view;
    },

    load(...shown) {
      [tape, pictures] = shown;
      [drawGround, drawEffects, drawLabels] = [createFloor(tape, pictures), createEffects(tape), createLabels(tape)];
    },

    // After loading, and whenever the canvas changes size. The ratio is of its pixels to CSS pixels.
    layOut(pixelRatio) {
      const still = stillCamera(tape, canvas);
      cameras = { still, following: isCloseUp(tape) ? still : followingCamera(tape, canvas) };
      ratio = Math.max(pixelRatio, Math.min(canvas.width, canvas.height) / PLAIN_SIDE);
    },

    draw(now, { follows, hitboxes, overlay }) {
      const tick = Math.min(now, tape.ticks);
      const camera = follows ? cameras.following : cameras.still;
      view = framedView(canvas, camera.at(tick), ratio);
      const actors = tape.actorsAt(tick);
      const sizeOf = (body) =>
        Math.hypot(body.radiusAt(tick), body.type === "top" || hitboxes ? 0 : LEAST_SIZE * view.pixel);
      const scene = { context, view, tape, pictures, tick, sizeOf, crowded: actors.length > CROWD };
      context.resetTransform();
      context.fillStyle = BACKGROUND;
      context.fillRect(0, 0, canvas.width, canvas.height);
      drawGround(scene, Math.min(canvas.width, canvas.height) / (2 * camera.closest));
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
