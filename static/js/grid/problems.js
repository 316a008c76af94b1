// Lists what keeps the sheet from being saved, each with the way out.
import { element } from "../dom.js";
import { ROW } from "./sheet.js";

const MOST_LISTED = 50;

export function showProblems(list, sheet, table) {
  const rows = [...sheet.unsaved];
  const clashes = rows.flatMap((row) => [...row.clashes].map((index) => [row, index]));
  const wrong = rows.flatMap((row) => [...row.problems.keys()].map((index) => [row, index]));
  const button = (text, click) => element("button", { click }, text);

  function keepMine(cells) {
    for (const [row, index] of cells) row.clashes.delete(index);
    sheet.changed(cells.map(([row]) => row));
  }

  // Where no typing in the cell itself is at fault, the whole row goes back.
  function revert(cells) {
    sheet.edit(
      cells.flatMap(([row, index]) => {
        const indexes = row.edits.has(index) ? [index] : [ROW, ...row.edits.keys()];
        return indexes.map((each) => [row, each, each === ROW ? !row.isStored : row.saved[each]]);
      }),
    );
  }

  function line([row, index], text, ...buttons) {
    const column = sheet.columns[Math.max(index, 0)];
    const place = `${row.value(0) || gettext("New")}${index === ROW ? "" : ` · ${column.label}`}`;
    return element(
      "li",
      { class: row.clashes.has(index) ? "row clash" : "row" },
      element("button", { class: "quiet", click: () => table.select(row, column) }, place),
      element("span", { class: "grow" }, text),
      ...buttons,
    );
  }

  function clashText([row, index]) {
    if (index === ROW) return gettext("Someone changed this row after you loaded it, and you are deleting it.");
    return interpolate(
      gettext("Someone saved %(theirs)s meanwhile; yours is %(mine)s."),
      { theirs: `“${row.saved[index]}”`, mine: `“${row.value(index)}”` },
      true,
    );
  }

  const choices = (cells) => [
    button(gettext("Keep mine"), () => keepMine(cells)),
    button(gettext("Take theirs"), () => revert(cells)),
  ];
  const forAll = element(
    "li",
    { class: "row clash" },
    element("strong", { class: "grow" }, interpolate(gettext("All %s clashes"), [clashes.length])),
    ...choices(clashes),
  );
  list.replaceChildren(
    ...(clashes.length > 1 ? [forAll] : []),
    ...clashes.slice(0, MOST_LISTED).map((cell) => line(cell, clashText(cell), ...choices([cell]))),
    ...wrong.slice(0, MOST_LISTED).map((cell) =>
      line(
        cell,
        cell[0].problems.get(cell[1]),
        button(gettext("Revert"), () => revert([cell])),
      ),
    ),
  );
  list.hidden = !list.children.length;
  return clashes.length + wrong.length;
}
