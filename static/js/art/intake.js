// What every place that takes images shares: dropping, and the sprite API.
import { request } from "../http.js";

const SPRITES = "/api/v1/sprites";

export const spriteUrl = (hash) => `/sprites/${hash}.png`;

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

// These two resolve to { hash } or { detail }, or to nothing after a failure that the user has been told of.
export async function upload(file, mostBytes) {
  if (file.size > mostBytes) {
    const limit = interpolate(gettext("An image may be at most %(size)s MiB."), { size: mostBytes / 2 ** 20 }, true);
    return { detail: `${file.name}: ${limit}` };
  }
  const body = new FormData();
  body.append("file", file);
  return (await request(SPRITES, { body }))?.json();
}

export async function trim(hash, square) {
  return (await request(`${SPRITES}/${hash}/trimmed?square=${square}`, { method: "POST" }))?.json();
}
