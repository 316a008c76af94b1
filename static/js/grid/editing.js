// What typing, pasting and arithmetic do to the selected cells.
import { toast } from "../toast.js";
import { choiceBox, openEditor, textBox } from "./cell_editor.js";
import { readBlock, writeBlock } from "./clipboard.js";
import { numberText, operationIn, readNumbers, shownNumber } from "./numbers.js";
import { ROW } from "./sheet.js";

export class Editing {
  #last = Promise.resolve();

  constructor(sheet, table, setup) {
    Object.assign(this, { sheet, table, setup });
  }

  // Some edits wait for the server to read their numbers, and later ones must not overtake them.
  inOrder(job) {
    return (this.#last = this.#last.then(job).catch(reportError));
  }

  get #selectedCells() {
    const { rows, columns } = this.table.selection;
    return rows.flatMap((row) => columns.filter((column) => !column.locked).map((column) => [row, column]));
  }

  #fill(textFor, cells = this.#selectedCells) {
    this.inOrder(() => this.sheet.edit(cells.map(([row, column]) => [row, column.index, textFor(column)])));
  }

  #calculate({ operand, apply }) {
    const selected = this.#selectedCells;
    this.inOrder(async () => {
      const cells = selected
        .filter(([row, column]) => column.numeric && this.sheet.applies(row, column))
        .map(([row, column]) => [row, column, row.value(column.index)]);
      const unsaved = cells.filter(([row, column]) => row.edits.has(column.index));
      const read = await readNumbers(this.setup.numbersUrl, { cells: unsaved, operands: [operand] });
      if (!read) return;
      if (read.problem) return toast(read.problem, "warning");
      const step = cells.flatMap(([row, column, text]) => {
        const result = apply(shownNumber(read.tidied(column, text)), read.operands[0]);
        return Number.isFinite(result) ? [[row, column.index, numberText(result, column)]] : [];
      });
      this.sheet.edit(step);
      if (!step.length) toast(gettext("No selected cell holds a number that this can change."), "warning");
    });
  }

  formula(text) {
    const operation = operationIn(text, { inCell: false });
    if (operation) this.#calculate(operation);
    else if (text) this.#fill((column) => typed(text.replace(/^[=＝]\s*/, ""), column));
  }

  reset() {
    this.#fill((column) => column.blank);
  }

  copy(clipboard) {
    const { rows, columns } = this.table.selection;
    writeBlock(
      clipboard,
      rows.map((row) => columns.map(({ index }) => row.value(index))),
      columns,
    );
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
    const beyond = block.slice(rows.length).filter((texts) => texts.some((cell) => cell.trim()));
    const added = this.setup.growable ? beyond.map(() => this.sheet.blankRow()) : [];
    // As in an import, a blank leaves alone what cannot be empty.
    const cells = [...rows, ...added]
      .flatMap((row, down) => {
        const texts = down < rows.length ? block[down % block.length] : beyond[down - rows.length];
        return columns.map((column, across) => [row, column, texts[across % width]]);
      })
      .filter(([, column, cell]) => cell !== undefined && (column.clearable || cell.trim()));
    this.inOrder(async () => {
      const read = await readNumbers(this.setup.numbersUrl, { cells, pasted: true });
      if (!read) return;
      this.sheet.edit([
        ...added.map((row) => [row, ROW, false]),
        ...cells.map(([row, column, cell]) => [row, column.index, read.tidied(column, cell)]),
      ]);
    });
    if (columns.length < width || added.length < beyond.length) {
      toast(gettext("Part of what you pasted lies outside the grid and was left out."), "warning");
    }
  }

  async addRow() {
    const row = this.sheet.blankRow();
    await this.inOrder(() => this.sheet.edit([[row, ROW, false]]));
    return row;
  }

  // Brings the rows back instead if they are all marked already.
  removeRows() {
    const { rows } = this.table.selection;
    const deleted = !rows.every((row) => row.deleted);
    this.inOrder(() => this.sheet.edit(rows.map((row) => [row, ROW, deleted])));
  }

  // Opens an editor over the active cell. With `start`, what the cell held is replaced.
  open(start) {
    const [row, column] = this.table.active;
    if (!row || !column || row.deleted) return;
    if (column.locked) return toast(gettext("Only a designer may change this."), "warning");
    const finish = (text, everywhere) => {
      const operation = column.numeric && operationIn(text, { inCell: true });
      if (operation) this.#calculate(operation);
      else this.#fill((each) => typed(text, each), everywhere ? this.#selectedCells : [[row, column]]);
      return !operation && !everywhere;
    };
    const held = row.value(column.index);
    const control =
      column.options.length && start === undefined
        ? choiceBox(column.options, held)
        : textBox(start ?? held, column.options, this.setup.matchUrls[column.target]);
    control.setAttribute("aria-label", column.label);
    openEditor(this.table, this.table.reveal(row, column).getElement(), control, {
      fresh: start !== undefined,
      finish,
    });
  }
}

// A number typed into a column of angles is in degrees, as the column shows them.
function typed(text, column) {
  return column.unit === "°" && /\p{Nd}\s*$/u.test(text) ? `${text.trim()}°` : text;
}
