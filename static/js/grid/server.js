// Sends a sheet's edits to be checked or saved, and takes in the answer.
import { request } from "../http.js";
import { ROW } from "./sheet.js";

// Resolves to whether the edits are now saved.
export async function submit(sheet, url, { checkOnly }) {
  const rows = [...sheet.unsaved];
  const sent = rows.map((row) => ({
    uid: row.uid,
    version: row.version,
    delete: row.deleted,
    cells: Object.fromEntries(
      row.deleted ? [] : [...row.edits].map(([index, text]) => [sheet.columns[index].name, text]),
    ),
  }));
  const { generation } = sheet;
  const answer = await (await request(url, { json: { rows: sent, check_only: checkOnly } }))?.json();
  if (!answer || (checkOnly && generation !== sheet.generation)) return false;
  rows.forEach((row, place) => (answer.saved ? settle : review)(sheet, row, sent[place], answer.rows[place]));
  if (answer.saved) Object.assign(sheet, { done: [], undone: [] });
  sheet.changed(rows);
  return answer.saved;
}

// Whatever was typed while the save was under way stays unsaved.
function settle(sheet, row, sent, { stored }) {
  const typedSince = sheet.columns
    .filter(({ name, index }) => name in sent.cells && row.value(index) !== sent.cells[name])
    .map(({ index }) => [index, row.value(index)]);
  for (const name of Object.keys(sent.cells)) row.edits.delete(sheet.named.get(name).index);
  row.problems.clear();
  if (sent.delete) Object.assign(row, { version: null, deleted: true });
  else if (stored) row.rebase(stored);
  for (const [index, text] of typedSince) row.put(index, text);
}

function review(sheet, row, sent, { problems, read, stored }) {
  for (const [name, text] of Object.entries(read)) {
    const { index } = sheet.named.get(name);
    if (row.value(index) === sent.cells[name]) row.put(index, text);
  }
  if (stored) row.rebase(stored);
  row.problems.clear();
  for (const { field, message, clash } of problems) {
    const index = sheet.named.get(field)?.index ?? ROW;
    if (clash) row.clashes.add(index);
    else if (!row.problems.has(index) && !row.clashes.has(index)) row.problems.set(index, message);
  }
}
