// What typing, pasting and arithmetic do to the selected cells.
import { toast } from "../toast.js";
import { choiceBox, openEditor, textBox } from "./cell_editor.js";
import { readBlock, writeBlock } from "./clipboard.js";
import { numberIn, numberText, operationIn } from "./numbers.js";
import { ROW } from "./sheet.js";

export class Editing {
  constructor(sheet, table, setup) {
    Object.assign(this, { sheet, table, setup });
  }

  // `valueFor` gives each selected cell's new text, or null to leave it. Says how many it gave.
  #fill(valueFor) {
    const { rows, columns } = this.table.selection;
    const step = rows
      .flatMap((row) => columns.map((column) => [row, column.index, column.locked ? null : valueFor(row, column)]))
      .filter(([, , text]) => text !== null);
    this.sheet.edit(step);
    return step.length;
  }

  calculate(operation) {
    const count = this.#fill((row, column) => {
      const result = column.numeric && this.sheet.applies(row, column) ? operation(numberIn(row.value(column.index))) : NaN;
      return Number.isFinite(result) ? numberText(result, column) : null;
    });
    if (!count) toast(gettext("No selected cell holds a number that this can change."), "warning");
  }

  formula(text) {
    const operation = operationIn(text, { inCell: false });
    if (operation) this.calculate(operation);
    else if (text) this.#fill((_row, column) => typed(text.replace(/^[=＝]\s*/, ""), column));
  }

  reset() {
    this.#fill((_row, column) => column.blank);
  }

  copy(clipboard) {
    const { rows, columns } = this.table.selection;
    writeBlock(clipboard, rows.map((row) => columns.map(({ index }) => row.value(index))), columns);
  }

  // A block repeats to fill a selection that is a whole multiple of it, and otherwise keeps its own size.
  paste(text) {
    const block = readBlock(text);
    const selected = this.table.selection;
    const span = (all, chosen, size) => {
      const start = Math.max(0, all.indexOf(chosen[0]));
      return all.slice(start, start + (chosen.length && chosen.length % size === 0 ? chosen.length : size));
    };
    const width = block.reduce((widest, cells) => Math.max(widest, cells.length), 0);
    const columns = span(this.table.shownColumns, selected.columns, width);
    const rows = span(this.table.shownRows, selected.rows, block.length);
    const added = this.setup.growable ? block.slice(rows.length).map(() => this.sheet.blankRow()) : [];
    const cells = [...rows, ...added].flatMap((row, down) =>
      columns.map((column, across) => [row, column.index, block[down % block.length][across % width]]));
    this.sheet.edit([...added.map((row) => [row, ROW, false]), ...cells.filter(([, , value]) => value !== undefined)]);
    if (columns.length < width || rows.length + added.length < block.length) {
      toast(gettext("Part of what you pasted lies outside the grid and was left out."), "warning");
    }
  }

  addRow() {
    const row = this.sheet.blankRow();
    this.sheet.edit([[row, ROW, false]]);
    return row;
  }

  // Brings the rows back instead if they are all marked already.
  removeRows() {
    const { rows } = this.table.selection;
    const deleted = !rows.every((row) => row.deleted);
    this.sheet.edit(rows.map((row) => [row, ROW, deleted]));
  }

  // Opens an editor over the active cell. With `start`, what the cell held is replaced.
  open(start) {
    const [row, column] = this.table.active;
    if (!row || !column || row.deleted) return;
    if (column.locked) return toast(gettext("Only a designer may change this."), "warning");
    const finish = (text, everywhere) => {
      const operation = column.numeric && operationIn(text, { inCell: true });
      if (operation) this.calculate(operation);
      else if (everywhere) this.#fill((_row, each) => typed(text, each));
      else this.sheet.edit([[row, column.index, typed(text, column)]]);
      return !operation && !everywhere;
    };
    const held = row.value(column.index);
    const control = column.options.length && start === undefined
      ? choiceBox(column.options, held)
      : textBox(start ?? held, column.options, this.setup.matchUrls[column.target]);
    control.setAttribute("aria-label", column.label);
    openEditor(this.table, this.table.reveal(row, column).getElement(), control, { fresh: start !== undefined, finish });
  }
}

// A number typed into a column of angles is in degrees, as the column shows them.
function typed(text, column) {
  return column.unit === "°" && Number.isFinite(numberIn(text)) ? numberText(numberIn(text), column) : text;
}
