// One frame of a video: the stage, with what the page shows around it painted in.
import { colour } from "../dom.js";
import { captionAt, momentsOf } from "./moments.js";
import { ACCENT, ARCANE, BACKGROUND, FONT, SHIELD, SIDES, statusColour } from "./palette.js";
import { readingsAt, verdictOf } from "./readings.js";
import { createStage } from "./stage.js";
import { clock } from "./tape.js";

const [WIDTH, HEIGHT] = [1280, 720];
const [HUD_HEIGHT, INSET, BAR_LENGTH] = [76, 28, 550];
// Lines and labels are this much larger than on a page, since a video is often watched small.
const RATIO = 1.5;
const [TEXT, MUTED, TRACK] = ["text", "muted", "line"].map(colour);

// Gives the width of the text, which is squeezed if it is wider than `room`.
function write(pen, text, x, y, { size, paint, align = "center", weight = 700, room = WIDTH - 2 * INSET }) {
  Object.assign(pen, { font: `${weight} ${size}px ${FONT}`, fillStyle: paint, textAlign: align });
  pen.fillText(text, x, y, room);
  return Math.min(room, pen.measureText(text).width);
}

function drawSide(pen, reading, side) {
  const [outer, inner] = side ? ["right", "left"] : ["left", "right"];
  const at = (distance) => (side ? WIDTH - INSET - distance : INSET + distance);
  const bar = (share, paint, top = 44, height = 15) => {
    pen.fillStyle = paint;
    pen.fillRect(at(0), top, at(share * BAR_LENGTH) - at(0), height);
  };
  const figures = { size: 22, weight: 500, align: inner };
  write(pen, reading.name, at(0), 25, { size: 22, paint: SIDES[side], align: outer, room: BAR_LENGTH - 150 });
  const taken = reading.shield && write(pen, reading.shield, at(BAR_LENGTH), 25, { ...figures, paint: SHIELD }) + 8;
  write(pen, reading.figure, at(BAR_LENGTH - taken), 25, { ...figures, paint: TEXT });
  bar(1, TRACK);
  bar(reading.lately, "#ffffffb0");
  bar(reading.shielded, SHIELD);
  bar(reading.share, SIDES[side]);
  if (reading.mana !== null) {
    bar(1, TRACK, 62, 5);
    bar(reading.mana, ARCANE, 62, 5);
  }
  reading.statuses.forEach((status, line) =>
    write(pen, status.title, at(0), HUD_HEIGHT + 20 + 26 * line, {
      size: 18,
      paint: statusColour(status),
      align: outer,
    }),
  );
}

function drawBanner(pen, text, y, size, paint) {
  pen.fillStyle = pen.createLinearGradient(0, 0, WIDTH, 0);
  ["00", "dd", "dd", "00"].forEach((opacity, stop) => pen.fillStyle.addColorStop(stop / 3, BACKGROUND + opacity));
  pen.fillRect(0, y - size, WIDTH, 2 * size);
  write(pen, text, WIDTH / 2, y, { size, paint });
}

// Sizes the canvas, and gives a painter of any moment on it. `options` are the stage's.
export function createVideoFrame(canvas, tape, pictures, options) {
  const pen = Object.assign(canvas, { width: WIDTH, height: HEIGHT }).getContext("2d", { alpha: false });
  const arena = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT - HUD_HEIGHT });
  const [stage, moments, verdict] = [createStage(arena), momentsOf(tape), verdictOf(tape)];
  stage.load(tape, pictures);
  stage.layOut(RATIO);
  pen.textBaseline = "middle";

  return (now) => {
    stage.draw(now, options);
    pen.drawImage(arena, 0, HUD_HEIGHT);
    pen.fillStyle = BACKGROUND;
    pen.fillRect(0, 0, WIDTH, HUD_HEIGHT);
    readingsAt(tape, now).forEach((reading, side) => drawSide(pen, reading, side));
    write(pen, clock(Math.min(now, tape.ticks)), WIDTH / 2, 51, { size: 20, weight: 500, paint: MUTED });
    const caption = captionAt(tape, moments, now);
    if (caption) drawBanner(pen, caption, HEIGHT - 44, 21, TEXT);
    if (now >= tape.ticks) drawBanner(pen, verdict.text, 170, 42, SIDES[verdict.side] ?? ACCENT);
  };
}
