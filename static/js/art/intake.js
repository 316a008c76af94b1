// What every place that takes images shares: dropping, and the sprite API.
import { request } from "../http.js";

const SPRITES = "/api/v1/sprites";
const MOST_FRAMES = 256;

const ATLAS = /\.json$/i;

// Marks the element that `zoneAt` names as files are dragged over it, and hands it over with the drop.
export function acceptDrops(root, zoneAt, take) {
  let marked;
  const mark = (zone) => {
    marked?.classList.remove("over");
    marked = zone;
    marked?.classList.add("over");
  };
  root.addEventListener("dragleave", () => mark(null));
  for (const name of ["dragover", "drop"]) {
    root.addEventListener(name, (event) => {
      if (event.defaultPrevented || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      mark(name === "drop" ? null : zoneAt(event));
      if (name === "drop") take(event.dataTransfer, zoneAt(event));
    });
  }
}

// Opens the file dialog on a click. The input is emptied, so that the same file can be picked again.
export function acceptPicks(button, input, take) {
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files.length) take([...input.files]);
    input.value = "";
  });
}

// These three resolve to { hash } or { detail }, or to nothing after a failure that the user has been told of.
// The files are one image, a sheet with its JSON, or numbered frames.
export async function upload(files, mostBytes) {
  const [body, tooLarge] = [new FormData(), files.find(({ size }) => size > mostBytes)];
  if (tooLarge) {
    const limit = interpolate(gettext("An image may be at most %(size)s MiB."), { size: mostBytes / 2 ** 20 }, true);
    return { detail: `${tooLarge.name}: ${limit}` };
  }
  if (files.length > MOST_FRAMES)
    return {
      detail: interpolate(gettext("An animation may have at most %(count)s frames."), { count: MOST_FRAMES }, true),
    };
  for (const file of files) body.append(ATLAS.test(file.name) ? "sheet" : "file", file);
  if (!body.has("file")) return { detail: gettext("Choose the sheet together with its JSON.") };
  return (await request(SPRITES, { body }))?.json();
}

export async function trim(hash, square) {
  return (await request(`${SPRITES}/${hash}/trimmed?square=${square}`, { method: "POST" }))?.json();
}

export async function edit(hash, json) {
  return (await request(`${SPRITES}/${hash}/edited`, { json }))?.json();
}

export async function framesOf(hash) {
  return (await request(`${SPRITES}/${hash}/frames`))?.json();
}

// Resolves to nothing unless the sprite looks like a strip or a grid.
export async function proposeCut(hash, square) {
  const cut = await (await request(`${SPRITES}/${hash}/cut?square=${square}`))?.json();
  return cut?.last ? cut : null;
}

// Resolves to the hash of the sprite as the artist left the dialog, whose scripts few visits need.
export async function fitSprite(field, hash, proposal) {
  return (await import("./fitting.js")).default(field, hash, proposal);
}
