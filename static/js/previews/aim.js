// Launch arrows that are dragged over the player's arena.
import { START_X } from "../arena/floor.js";
import { TURN, disc, polar, ray, ring, star, stroke } from "../arena/shapes.js";
import { SIDES } from "../replay/palette.js";

const STARTS = [-START_X, START_X];
const FORESEEN_TICKS = 150;
const DEGREE = TURN / 360;

// `inputs` gives the two inputs that hold the angles, in degrees. Returns the painter of the arrows.
export function enableAiming(player, inputs, isAiming) {
  const { canvas } = player;
  let dragged = null;
  const angleOf = (side) => Number(inputs()[side].value) * DEGREE;
  const arrowLength = () => Math.max(4, player.stage.view.pixel * 56);
  const tipOf = (side) => polar(STARTS[side], 0, angleOf(side), arrowLength());

  function aim(event) {
    const [x, y] = player.stage.view.toWorld(event);
    const input = inputs()[dragged];
    input.value = Math.round((Math.atan2(y, x - STARTS[dragged]) / DEGREE + 360) % 360);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    player.draw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (!isAiming() || !player.stage.view) return;
    const [x, y] = player.stage.view.toWorld(event);
    const [left, right] = STARTS.map((start, side) =>
      Math.min(...[tipOf(side), [start, 0]].map(([tipX, tipY]) => Math.hypot(x - tipX, y - tipY))),
    );
    dragged = left <= right ? 0 : 1;
    canvas.setPointerCapture(event.pointerId);
    player.hold(0);
  });
  canvas.addEventListener("pointermove", (event) => dragged !== null && aim(event));
  canvas.addEventListener("lostpointercapture", () => {
    if (dragged !== null) player.play();
    dragged = null;
  });

  function drawPath({ context, view }, top) {
    context.beginPath();
    for (let tick = 0; tick <= FORESEEN_TICKS; tick++) context.lineTo(top.x(tick), top.y(tick));
    context.setLineDash([view.pixel * 3, view.pixel * 4]);
    stroke(context, `${SIDES[top.side]}90`, view.pixel * 1.3);
    context.setLineDash([]);
  }

  return (scene) => {
    const {
      context,
      view: { pixel },
      tape,
      tick,
    } = scene;
    if (tick < 1) for (const top of tape.tops) drawPath(scene, top);
    context.globalAlpha = tick < 1 ? 1 : 0.6;
    STARTS.forEach((start, side) => {
      const [colour, tip] = [SIDES[side], tipOf(side)];
      context.beginPath();
      ray(context, start, 0, angleOf(side), 0, arrowLength());
      stroke(context, colour, pixel * 2.5);
      disc(context, start, 0, pixel * 3, colour);
      disc(context, ...tip, pixel * 12, "#0b0e13d0");
      ring(context, ...tip, pixel * 12, colour, pixel * 1.5);
      star(context, ...tip, 3, pixel * 8, pixel * 4, angleOf(side));
      context.fillStyle = colour;
      context.fill();
    });
    context.globalAlpha = 1;
  };
}
