// Joins the grid page's controls and keys to its sheet.
import { debounced, embeddedData } from "../dom.js";
import { request } from "../http.js";
import { toast } from "../toast.js";
import { Editing } from "./editing.js";
import { showProblems } from "./problems.js";
import { submit } from "./server.js";
import { Sheet } from "./sheet.js";
import { Table } from "./table.js";

const CHECK_AFTER_MS = 250;

export default async function grid(page) {
  const setup = embeddedData(page);
  const part = (name) => page.querySelector(`[data-part="${name}"]`);
  const button = (name) => page.querySelector(`[data-does="${name}"]`);
  const stored = await (await request(setup.rowsUrl))?.json();
  if (!stored) return;
  const sheet = new Sheet(setup.columns, stored);
  const table = new Table(part("table"), sheet, setup);
  const editing = new Editing(sheet, table, setup);
  await table.built;

  // One request at a time, so that each starts from the versions that the one before it learned.
  let queue = Promise.resolve();
  const inTurn = (job) => (queue = queue.then(() => sheet.unsaved.size && job()).catch(reportError));
  const check = () => submit(sheet, setup.saveUrl, { checkOnly: true });
  sheet.addEventListener(
    "edited",
    debounced(() => inTurn(check), CHECK_AFTER_MS),
  );

  async function save() {
    const count = sheet.unsaved.size;
    const clashing = [...sheet.unsaved].some((row) => row.clashes.size);
    if (!clashing && (await submit(sheet, setup.saveUrl, { checkOnly: false }))) {
      toast(interpolate(ngettext("Saved %s row.", "Saved %s rows.", count), [count]));
    } else if (!part("problems").hidden) {
      toast(gettext("Nothing was saved. Settle the problems under the grid first."), "warning");
    }
  }

  sheet.addEventListener("changed", () => {
    const problems = showProblems(part("problems"), sheet, table);
    const count = sheet.unsaved.size;
    page.toggleAttribute("data-unsaved", count > 0);
    part("status").textContent = [
      count && interpolate(ngettext("%s unsaved row", "%s unsaved rows", count), [count]),
      problems && interpolate(ngettext("%s problem", "%s problems", problems), [problems]),
    ]
      .filter(Boolean)
      .join(" · ");
    button("save").disabled = !count;
    button("undo").disabled = !sheet.done.length;
    button("redo").disabled = !sheet.undone.length;
  });

  const actions = {
    save: () => editing.inOrder(() => void inTurn(save)),
    undo: () => editing.inOrder(() => sheet.undo()),
    redo: () => editing.inOrder(() => sheet.redo()),
    remove: () => editing.removeRows(),
    add: async () => {
      const row = await editing.addRow();
      await new Promise(requestAnimationFrame);
      table.select(row, table.shownColumns[0]);
      editing.open();
    },
  };
  for (const [name, action] of Object.entries(actions)) {
    button(name)?.addEventListener("click", () => {
      table.focus();
      action();
    });
  }
  part("formula").addEventListener("submit", (event) => {
    event.preventDefault();
    editing.formula(event.target.elements.formula.value.trim());
    table.focus();
  });
  part("section").addEventListener("change", ({ target }) => table.showSection(target.value));

  listenToKeys(table, editing, actions);
  describeSelection(table, part("hint"), part("count"));
  await followSearch(part("search"), table, setup.matchUrls[setup.kind]);
}

function listenToKeys(table, editing, actions) {
  const inGrid = () => table.body.contains(document.activeElement) && !document.activeElement.matches("input, select");
  table.tabulator.on("cellDblClick", () => editing.open());
  document.addEventListener(
    "keydown",
    (event) => {
      const withControl = (event.ctrlKey || event.metaKey) && !event.altKey;
      const key = event.key?.toLowerCase();
      let action;
      if (withControl && key === "s") {
        table.focus();
        action = actions.save;
      } else if (!inGrid()) return;
      else if (withControl)
        action = { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo, a: () => table.selectAll() }[key];
      else if (key === "enter" || key === "f2") action = () => editing.open();
      else if (key === "delete" || key === "backspace") action = () => editing.reset();
      else if (key === "escape") action = () => document.querySelector('[data-part="search"]').focus();
      else if (key.length === 1) action = () => editing.open(event.key);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    true,
  );
  const onClipboard = (name, action) =>
    document.addEventListener(name, (event) => {
      if (!inGrid()) return;
      event.preventDefault();
      action(event.clipboardData);
    });
  onClipboard("copy", (clipboard) => editing.copy(clipboard));
  onClipboard(
    "paste",
    (clipboard) => clipboard.getData("text/plain") && editing.paste(clipboard.getData("text/plain")),
  );
}

function describeSelection(table, hint, count) {
  function describe() {
    const { rows, columns } = table.selection;
    const [, column] = table.active;
    hint.textContent = column ? [column.label, column.name, column.range, column.help].filter(Boolean).join(" · ") : "";
    const shown = table.tabulator.getDataCount("active");
    const size = rows.length * columns.length > 1 ? `${rows.length} × ${columns.length} · ` : "";
    count.textContent = size + interpolate(ngettext("%s row", "%s rows", shown), [shown]);
  }
  for (const name of ["rangeChanged", "rangeAdded", "renderComplete"]) table.tabulator.on(name, describe);
  describe();
}

async function followSearch(input, table, url) {
  async function search() {
    const q = input.value;
    const ids = q.trim() ? await (await request(`${url}?${new URLSearchParams({ q })}`))?.json() : null;
    if (q !== input.value) return;
    const found = new Set(ids);
    table.filter(input, (row) => !ids || found.has(row.saved[0]));
  }
  input.addEventListener("typed", search);
  if (input.value) await search();
}
