// Shows a sheet. Tabulator scrolls, sorts and selects; the values stay in the sheet.
import { TabulatorFull as Tabulator } from "../../vendor/tabulator/tabulator_esm.min.js";
import { element } from "../dom.js";
import { cellFilter, shownNumber } from "./numbers.js";
import { ROW } from "./sheet.js";

const COLLATOR = new Intl.Collator(document.documentElement.lang, { numeric: true });

// Text this short fits any column. Leaving its cell unclipped makes scrolling much cheaper.
const SHORT_TEXT = 6;

export class Table {
  // The cell elements made so far, by row and then by column.
  #painted = new WeakMap();
  #listed = new Set();
  #anchor = [];
  // The rows that each filter hides.
  #hidden = new Map();

  constructor(holder, sheet, { editUrl, numbersUrl }) {
    Object.assign(this, { sheet, editUrl, numbersUrl });
    this.tabulator = new Tabulator(holder, {
      data: sheet.rows.map((row) => this.#list(row)),
      height: "100%",
      rowHeight: 28,
      columnDefaults: { resizable: "header", minWidth: 70 },
      renderVerticalBuffer: 112,
      selectableRange: 1,
      selectableRangeColumns: true,
      selectableRangeRows: true,
      headerSortClickElement: "icon",
      headerSortElement: (_column, direction) => ({ asc: "▲", desc: "▼" })[direction] ?? "⇅",
      keybindings: { undo: false, redo: false, copyToClipboard: false },
      placeholder: gettext("No rows."),
      rowHeader: {
        field: "row",
        frozen: true,
        headerSort: false,
        width: 170,
        formatter: (cell) => this.#format(cell, ROW),
      },
      columns: sheet.columns.map((column) => this.#definition(column)),
    });
    this.built = new Promise((resolve) => this.tabulator.on("tableBuilt", resolve));
    // The scroller takes the focus, and a grid may hold nothing focusable between itself and its rows.
    this.built.then(() => {
      holder.removeAttribute("aria-owns");
      holder.querySelector(".tabulator-tableholder").role = "rowgroup";
      holder.querySelector(".tabulator-table").role = "none";
    });
    for (const name of ["rangeAdded", "rangeChanged"]) this.tabulator.on(name, () => this.#noteAnchor());
    this.tabulator.on("headerClick", () => this.focus());
    sheet.addEventListener("changed", ({ detail }) => this.#update([...detail]));
  }

  #list(row) {
    this.#listed.add(row);
    return { source: row };
  }

  #definition(column) {
    const { index, numeric } = column;
    const compare = numeric ? (a, b) => shownNumber(a) - shownNumber(b) || 0 : COLLATOR.compare;
    const wide = column.options.length > 2 || !(numeric || column.options.length);
    return {
      field: `c${index}`,
      title: column.name,
      width: Math.max(wide ? 150 : 104, new TextEncoder().encode(column.label + column.unit).length * 7.2 + 26),
      hozAlign: numeric ? "right" : "left",
      headerSortTristate: true,
      titleFormatter: () => this.#head(column),
      formatter: (cell) => this.#format(cell, index),
      sorter: (_a, _b, a, b) => compare(a.getData().source.value(index), b.getData().source.value(index)),
    };
  }

  #head(column) {
    const keep = (event) => event.stopPropagation();
    return element(
      "div",
      { class: "column-head", title: `${column.name}\n${column.help}` },
      element("small", { class: "clip" }, column.section),
      element("span", { class: "clip" }, column.label, " ", element("span", { class: "muted" }, column.unit)),
      element("input", {
        type: "search",
        "aria-label": `${gettext("Filter")}: ${column.label}`,
        mousedown: keep,
        mousemove: keep,
        click: keep,
        keydown: keep,
        typed: async ({ target }) => {
          const text = target.value;
          const passes = await cellFilter(this.numbersUrl, text, column);
          if (text === target.value) this.filter(column, (row) => passes(row.value(column.index)));
        },
      }),
    );
  }

  #format(cell, index) {
    const row = cell.getData().source;
    if (!this.#painted.has(row)) this.#painted.set(row, new Map());
    this.#painted.get(row).set(index, cell.getElement());
    return this.#paint(cell.getElement(), row, index);
  }

  // Marks the cell, and gives what belongs in it.
  #paint(cell, row, index) {
    const state = this.#state(row, index);
    if (state || cell.dataset.state) cell.dataset.state = state;
    const remark = row.problems.get(index) ?? (row.edits.has(index) ? `${row.saved[index]} → ${row.value(index)}` : "");
    if (remark || cell.title) cell.title = remark;
    if (index !== ROW) {
      const text = state === "clash" ? `${row.value(index)} ⇄ ${row.saved[index]}` : row.value(index);
      cell.classList.toggle("short", text.length <= SHORT_TEXT);
      return new Text(text);
    }
    const [id] = row.saved;
    return row.isStored
      ? element("a", { href: this.editUrl.replace("-ID-", id), tabindex: -1, draggable: "false" }, id)
      : new Text(gettext("New"));
  }

  #state(row, index) {
    if (row.clashes.has(index)) return "clash";
    if (row.problems.has(index)) return "wrong";
    if (row.deleted) return "deleted";
    if (index === ROW) return row.isUnsaved ? "edited" : "";
    if (row.edits.has(index)) return "edited";
    const column = this.sheet.columns[index];
    if (!this.sheet.applies(row, column)) return "idle";
    return column.locked ? "locked" : "";
  }

  #update(rows) {
    for (const row of rows) {
      for (const [index, cell] of this.#painted.get(row) ?? []) cell.replaceChildren(this.#paint(cell, row, index));
    }
    const added = rows.filter((row) => !row.isGone && !this.#listed.has(row));
    const gone = rows.filter((row) => row.isGone && this.#listed.delete(row));
    added.forEach((row) => this.#list(row));
    if (added.length || gone.length) this.tabulator.replaceData([...this.#listed].map((source) => ({ source })));
  }

  // Judged once, so that no row vanishes while it is being edited or added.
  filter(key, passes) {
    this.#hidden.set(key, new Set([...this.#listed].filter((row) => !passes(row))));
    const all = [...this.#hidden.values()];
    this.tabulator.setFilter(({ source }) => !all.some((hidden) => hidden.has(source)));
  }

  showSection(section) {
    this.tabulator.blockRedraw();
    for (const column of this.sheet.columns) {
      this.tabulator.getColumn(`c${column.index}`)[!section || column.section === section ? "show" : "hide"]();
    }
    this.tabulator.restoreRedraw();
  }

  get shownRows() {
    return this.tabulator.getRows("active").map((shown) => shown.getData().source);
  }

  get shownColumns() {
    return this.#columnsOf(this.tabulator.getColumns().filter((shown) => shown.isVisible()));
  }

  #columnsOf(shown) {
    return shown.map((column) => this.sheet.columns[column.getField().slice(1)]).filter(Boolean);
  }

  get selection() {
    const [range] = this.tabulator.getRanges();
    return {
      rows: range?.getRows().map((shown) => shown.getData().source) ?? [],
      columns: this.#columnsOf(range?.getColumns() ?? []),
    };
  }

  #noteAnchor() {
    const { rows, columns } = this.selection;
    if (rows.length * columns.length === 1) this.#anchor = [rows[0], columns[0]];
  }

  // The row and column that typing goes to: where the selection began, which may be any of its corners.
  get active() {
    const { rows, columns } = this.selection;
    const corner = (chosen, begun) => (chosen.at(-1) === begun ? begun : chosen[0]);
    return [corner(rows, this.#anchor[0]), corner(columns, this.#anchor[1])];
  }

  // Scrolls to a cell and gives it, or nothing if a filter hides it.
  reveal(row, column) {
    const shown = this.tabulator.getRows("active").find((candidate) => candidate.getData().source === row);
    if (!shown?.getElement().isConnected) shown?.scrollTo("center");
    const cell = shown?.getCell(`c${column.index}`);
    cell?.getElement().scrollIntoView({ block: "nearest", inline: "nearest" });
    return cell;
  }

  select(row, column) {
    const cell = this.reveal(row, column);
    if (cell) this.tabulator.getRanges()[0].setBounds(cell, cell);
    this.focus();
  }

  selectAll() {
    const [rows, columns] = [this.tabulator.getRows("active"), this.shownColumns];
    const corner = (end) => rows.at(end).getCell(`c${columns.at(end).index}`);
    if (rows.length) this.tabulator.getRanges()[0].setBounds(corner(0), corner(-1));
  }

  // Tabulator moves its selection, and scrolls after it, only for keys.
  stepDown() {
    for (const name of ["keydown", "keyup"]) {
      this.body.dispatchEvent(new KeyboardEvent(name, { key: "ArrowDown", keyCode: 40, bubbles: true }));
    }
  }

  get body() {
    return this.tabulator.element.querySelector(".tabulator-tableholder");
  }

  focus() {
    this.body.focus({ preventScroll: true });
  }
}
