// Turns a drop or a file input into a list of { path, file }.
const DATA = /\.(json|ron|db|db-wal|sqlite3?|csv|tsv|xls[xmb]?|f?ods|numbers)$/i;
// Images, and the sounds of a game's weapons and spells, or of a pack.
const ASSET = /\.(png|webp|jpe?g|gif)$|\/((fire|hit|cast)_[^/]+|[0-9a-f]{64})\.(wav|mp3|flac|og[ga]|opus)$/i;
// Where a Godot export puts them. A project may have thousands of others.
const GODOT_ASSET = /\/assets\/([^/]+|audio\/sfx)\/[^/]+$/;
const DEEPEST_FOLDER = 3;

function worthEntering(steps) {
  return !steps.at(-1).startsWith(".") && (steps.length <= DEEPEST_FOLDER || steps.includes("assets"));
}

// Of a game's folder only the files that could be content are sent, and assets only where something may use them.
function relevant(picked) {
  const kept = picked.filter(({ path }) => {
    const folders = path.split("/").slice(0, -1);
    const reachable = folders.every((_, depth) => worthEntering(folders.slice(0, depth + 1)));
    return !folders.length || (reachable && (DATA.test(path) || ASSET.test(path)));
  });
  const has = (pattern) => kept.some(({ path }) => pattern.test(path));
  const isGodot = has(/\/(spells|resonance)\.json$/i) && !has(/\.db$/i);
  return isGodot ? kept.filter(({ path }) => !ASSET.test(path) || GODOT_ASSET.test(path)) : kept;
}

async function walk(entry, enters) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) return [{ path, file: await new Promise((resolve, reject) => entry.file(resolve, reject)) }];
  if (!enters(path.split("/"))) return [];
  const reader = entry.createReader();
  const found = [];
  // A reader hands out a folder's entries a hundred at a time.
  for (;;) {
    const children = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!children.length) return found;
    found.push(...(await Promise.all(children.map((child) => walk(child, enters)))).flat());
  }
}

// Every file of a drop, from the folders that `enters` accepts.
export async function everyDropped(transfer, enters) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? walk(entry, enters) : [{ path: item.getAsFile().name, file: item.getAsFile() }];
  });
  return (await Promise.all(lists)).flat();
}

export async function dropped(transfer) {
  return relevant(await everyDropped(transfer, worthEntering));
}

export function chosen(input) {
  return relevant([...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
}
