// The grid's data: what is saved, what was typed over it, and the way back.

// Stands for a whole row where a column's index is expected. Its value says whether the row is to be deleted.
export const ROW = -1;

// crypto.randomUUID is missing on a site without HTTPS.
function newUid() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Row {
  edits = new Map();
  problems = new Map();
  clashes = new Set();
  deleted = false;

  constructor([uid, version, ...saved]) {
    Object.assign(this, { uid, version, saved });
  }

  get isStored() {
    return this.version !== null;
  }

  value(index) {
    return index === ROW ? this.deleted : (this.edits.get(index) ?? this.saved[index]);
  }

  put(index, value) {
    if (index === ROW) this.deleted = value;
    else if (value === this.saved[index]) this.edits.delete(index);
    else this.edits.set(index, value);
  }

  get isGone() {
    return this.deleted && !this.isStored;
  }

  get isUnsaved() {
    return this.isStored ? this.deleted || this.edits.size > 0 : !this.deleted;
  }

  // Moves on to a newer saved version. Typing is kept, and clashes where someone else changed the same cell.
  rebase([uid, version, ...saved]) {
    const earlier = this.saved;
    Object.assign(this, { uid, version, saved });
    for (const [index, text] of this.edits) {
      if (text === saved[index]) this.edits.delete(index);
      else if (saved[index] !== earlier[index]) this.clashes.add(index);
    }
    if (this.deleted) this.clashes.add(ROW);
  }
}

export class Sheet extends EventTarget {
  unsaved = new Set();
  done = [];
  undone = [];
  // Counts edits, so that an answer about older typing can be told apart.
  generation = 0;

  constructor(columns, stored) {
    super();
    this.columns = columns.map((column, index) => ({ ...column, index }));
    this.named = new Map(this.columns.map((column) => [column.name, column]));
    this.rows = stored.map((cells) => new Row(cells));
  }

  // It exists once a step sets its ROW to false, so that adding is undone like any other edit.
  blankRow() {
    return Object.assign(new Row([newUid(), null, ...this.columns.map((column) => column.blank)]), { deleted: true });
  }

  applies(row, column) {
    return Object.entries(column.when).every(([name, allowed]) =>
      row
        .value(this.named.get(name).index)
        .split(", ")
        .some((held) => allowed.includes(held)),
    );
  }

  // One step of [row, index, value] triples.
  edit(step) {
    const changing = step.filter(([row, index, value]) => !this.columns[index]?.locked && row.value(index) !== value);
    if (!changing.length) return;
    this.undone = [];
    this.#play(changing, this.done);
  }

  undo() {
    if (this.done.length) this.#play(this.done.pop(), this.undone);
  }

  redo() {
    if (this.undone.length) this.#play(this.undone.pop(), this.done);
  }

  #play(step, inverses) {
    inverses.push(step.map(([row, index]) => [row, index, row.value(index)]));
    for (const [row, index, value] of step) {
      row.put(index, value);
      row.problems.delete(index);
    }
    this.generation += 1;
    this.changed(step.map(([row]) => row));
    this.dispatchEvent(new Event("edited"));
  }

  changed(rows) {
    const distinct = new Set(rows);
    for (const row of distinct) {
      // A clash ends with an answer, or when nothing is left to clash. Undo or a paste may pass over it unseen.
      for (const index of row.clashes)
        if (!(index === ROW ? row.deleted : row.edits.has(index))) row.clashes.delete(index);
      if (row.isUnsaved) this.unsaved.add(row);
      else if (this.unsaved.delete(row)) row.problems.clear();
    }
    this.dispatchEvent(new CustomEvent("changed", { detail: distinct }));
  }
}
