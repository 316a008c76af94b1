// The fitting dialog's frames: the grid that a still is cut by, which frames are kept, and how long each shows.
import { colour } from "../dom.js";

const OVERVIEW_SIZE = [1200, 300];

// As the server cuts them.
function cells({ w, h, ms }, columns, rows) {
  return Array.from({ length: columns * rows }, (_, place) => ({
    x: Math.floor(((place % columns) * w) / columns),
    y: Math.floor((Math.floor(place / columns) * h) / rows),
    w: Math.floor(w / columns),
    h: Math.floor(h / rows),
    ms,
  }));
}

function drawOverview(canvas, sheet, all, kept) {
  const zoom = Math.min(OVERVIEW_SIZE[0] / sheet.width, OVERVIEW_SIZE[1] / sheet.height);
  Object.assign(canvas, { width: Math.ceil(sheet.width * zoom), height: Math.ceil(sheet.height * zoom) });
  const pen = canvas.getContext("2d");
  pen.scale(zoom, zoom);
  Object.assign(pen, { imageSmoothingEnabled: zoom < 1, lineWidth: 2 / zoom, strokeStyle: colour("accent") });
  pen.drawImage(sheet, 0, 0);
  pen.fillStyle = "#0b0e13c0";
  for (const { x, y, w, h } of all.filter((frame) => !kept.includes(frame))) pen.fillRect(x, y, w, h);
  for (const { x, y, w, h } of kept) pen.strokeRect(x, y, w, h);
}

export function createCutter(form, sprite, proposal) {
  const { columns, rows, first, last, ms } = form.elements;
  const [overview, isStill] = [form.querySelector("[data-sheet]"), sprite.frames.length === 1];
  const sheet = Object.assign(new Image(), { src: sprite.url, onload: describe });
  const number = (input) => Math.min(Math.max(1, Math.floor(input.value)), input.max);
  const all = () => (isStill ? cells(sprite.frames[0], number(columns), number(rows)) : sprite.frames);
  const keptOf = (frames) =>
    frames.slice(number(first) - 1, Math.max(number(first), number(last))).slice(0, overview.dataset.mostFrames);

  function cut(across, down, lastKept) {
    [columns.value, rows.value] = [across, down];
    keepAll(lastKept);
  }

  function keepAll(lastKept) {
    first.max = last.max = all().length;
    [first.value, last.value] = [1, lastKept ?? last.max];
  }

  function describe() {
    const frames = all();
    const kept = keptOf(frames);
    const seconds = kept.reduce((sum, frame) => sum + (Number(ms.value) || frame.ms), 0) / 1000;
    const facts = { count: kept.length, width: kept[0].w, height: kept[0].h, seconds };
    const text = gettext("Frames: %(count)s, of %(width)s × %(height)s pixels, in a loop of %(seconds)s s.");
    overview.querySelector("p").textContent = interpolate(text, facts, true);
    overview.hidden = first.disabled = last.disabled = ms.disabled = frames.length === 1;
    if (sheet.naturalWidth) drawOverview(overview.querySelector("canvas"), sheet, frames, kept);
  }

  columns.max = Math.min(columns.max, sprite.frames[0].w);
  rows.max = Math.min(rows.max, sprite.frames[0].h);
  const times = new Set(sprite.frames.map((frame) => frame.ms));
  ms.placeholder = times.size > 1 ? `${Math.min(...times)}–${Math.max(...times)}` : sprite.frames[0].ms;
  for (const part of form.querySelectorAll("[data-for-stills]")) part.hidden = !isStill;
  cut(proposal?.columns ?? 1, proposal?.rows ?? 1, proposal?.last);
  describe();
  for (const input of [columns, rows]) input.addEventListener("input", () => keepAll());
  for (const input of [columns, rows, first, last, ms]) input.addEventListener("input", describe);
  form.querySelector("[data-uncuts]").addEventListener("click", () => {
    cut(1, 1);
    columns.focus();
    columns.dispatchEvent(new Event("input", { bubbles: true }));
  });

  return {
    frames: () => keptOf(all()).map((frame) => (ms.value ? { ...frame, ms: number(ms) } : frame)),
    values: () => ({
      ...Object.fromEntries([columns, rows, first, last].map((input) => [input.name, number(input)])),
      ms: ms.value ? number(ms) : null,
    }),
  };
}
