// The saved and the new sprite over their hitbox, drawn as a replay draws them. The new one is dragged into place.
import { colour, keepSharp } from "../dom.js";
import { frameAt, stamp } from "../replay/pictures.js";
import { TICKS_PER_SECOND } from "../replay/tape.js";
import { wantsStillness } from "./motion.js";

// Half of what a stage shows, in the units of pages/art/stage.py.
const LEAST_REACH = 1250;
const TURN_MS = 4000;
const [HANDLE_PX, GRIP_PX] = [4, 14];
// Each key's change to the sprite's position and scale, in hundredths.
const KEYS = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  "+": [0, 0, 2],
  "=": [0, 0, 2],
  "-": [0, 0, -2],
};

export function createStages(form, scene, pictures, fit, changed) {
  const [before, after] = form.querySelectorAll("[data-stage]");
  const [behind, saved, hitbox] = [pictures.slice(0, -1), pictures.at(-1), new Path2D(scene.hitbox)];
  const [good, accent, spins] = [colour("good"), colour("accent"), form.elements.spins];
  let trial, drag, frame, middle, reach;

  // The new sprite's left, top, width and height, with y down.
  function box() {
    const [{ pivot, scale }, { width, height }] = [fit.get(), trial.image ?? { width: 1, height: 1 }];
    const [side, tall] = saved.size;
    const size = tall ? [side, tall] : [width, height].map((each) => (side * each) / Math.max(width, height));
    const [across, down] = size.map((each) => each * scale);
    return [saved.x - pivot[0] * across, -pivot[1] * down, across, down];
  }

  function corners() {
    const [left, top, across, down] = box();
    return [left, left + across].flatMap((x) => [top, top + down].map((y) => [x, y]));
  }

  function drawHandles(pen, pixel) {
    pen.strokeStyle = pen.fillStyle = accent;
    pen.setLineDash([4 * pixel, 4 * pixel]);
    pen.strokeRect(...box());
    const half = HANDLE_PX * pixel;
    for (const [x, y] of corners()) pen.fillRect(x - half, y - half, 2 * half, 2 * half);
    pen.fillRect(saved.x - 2 * half, -pixel, 4 * half, 2 * pixel);
    pen.fillRect(saved.x - pixel, -2 * half, 2 * pixel, 4 * half);
  }

  function drawStage(canvas, picture, time) {
    const [pen, pixel] = [canvas.getContext("2d"), (2 * reach * devicePixelRatio) / canvas.width];
    const ticks = wantsStillness.matches && !spins.checked ? 0 : (time * TICKS_PER_SECOND) / 1000;
    const zoom = canvas.width / (2 * reach);
    pen.reset();
    pen.setTransform(zoom, 0, 0, zoom, canvas.width / 2 - middle * zoom, canvas.height / 2);
    if (spins.checked) pen.rotate((2 * Math.PI * time) / TURN_MS);
    pen.fillStyle = `${good}24`;
    pen.fill(hitbox);
    pen.scale(1, -1);
    pen.imageSmoothingQuality = "medium";
    pen.globalAlpha = 0.25;
    for (const each of behind) stamp(pen, frameAt(each, ticks), each.x, 0, 0, ...each.size);
    pen.globalAlpha = 1;
    stamp(pen, frameAt(picture, ticks), saved.x, 0, 0, ...saved.size);
    pen.scale(1, -1);
    Object.assign(pen, { strokeStyle: good, lineWidth: 1.5 * pixel });
    if (scene.hitbox) pen.stroke(hitbox);
    else pen.strokeRect(-saved.size[0] / 2, -saved.size[0] / 2, saved.size[0], saved.size[0]);
    if (canvas === after && !spins.checked) drawHandles(pen, pixel);
  }

  // A weapon at rest is seen from close by. The view widens to keep the corners in sight.
  function aimView() {
    middle = spins.checked ? 0 : saved.x;
    const needed = corners().flatMap(([x, y]) => [Math.abs(x - middle), Math.abs(y)]);
    reach = Math.max(middle ? 1.2 * Math.max(...saved.size) : LEAST_REACH, 1.08 * Math.max(...needed));
  }

  function draw(time = performance.now()) {
    cancelAnimationFrame(frame);
    if (!trial) return;
    if (!drag) aimView();
    drawStage(before, saved, time);
    drawStage(after, trial, time);
    if (spins.checked || trial.stills || pictures.some(({ stills }) => stills)) frame = requestAnimationFrame(draw);
  }

  function pointAt({ offsetX, offsetY }) {
    const [x, y] = [offsetX, offsetY].map((offset) => reach * ((2 * offset) / after.clientWidth - 1));
    return [x + middle, y];
  }

  function isOnCorner([x, y]) {
    const grip = (GRIP_PX * 2 * reach) / after.clientWidth;
    return corners().some((corner) => Math.hypot(corner[0] - x, corner[1] - y) < grip);
  }

  after.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    after.setPointerCapture(event.pointerId);
    spins.checked = false;
    draw();
    const from = pointAt(event);
    drag = { from, scales: isOnCorner(from), size: box().slice(2), ...fit.get() };
  });
  after.addEventListener("pointermove", (event) => {
    const to = pointAt(event);
    after.classList.toggle("on-corner", drag?.scales ?? isOnCorner(to));
    if (!drag) return;
    const { from, size, pivot, scale } = drag;
    const fromPivot = ([x, y]) => Math.max(1, Math.hypot(x - saved.x, y));
    if (drag.scales) fit.set([...pivot, (scale * fromPivot(to)) / fromPivot(from)]);
    else fit.set([...pivot.map((share, axis) => share - (to[axis] - from[axis]) / size[axis]), scale]);
    changed();
  });
  after.addEventListener("lostpointercapture", () => {
    drag = null;
    draw();
  });
  after.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const stride = event.shiftKey && event.key.startsWith("Arrow") ? 0.1 : 0.01;
    const [[right, down, larger], { pivot, scale }] = [KEYS[event.key], fit.get()];
    fit.set([pivot[0] - right * stride, pivot[1] - down * stride, scale + larger * stride]);
    changed();
  });
  const stoppers = [before, after].map((canvas) => keepSharp(canvas, draw));

  return {
    show(picture) {
      trial = picture;
      draw();
    },
    stop() {
      trial = null;
      for (const stop of stoppers) stop();
    },
  };
}
