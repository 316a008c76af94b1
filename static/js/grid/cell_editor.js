// The box that opens over a cell.
import { element } from "../dom.js";
import { request } from "../http.js";

// A text box cannot hold a line break, so this stands in for one.
const BREAK = "↵";
const suggestions = document.body.appendChild(element("datalist", { id: "grid-suggestions" }));
const options = (values) => values.map((value) => element("option", { value }, value));

export function choiceBox(choices, held) {
  return Object.assign(element("select", {}, ...options([...new Set([...choices, held])])), { value: held });
}

export function textBox(text, choices, matchUrl) {
  const list = (choices.length || matchUrl) && suggestions.id;
  const input = element("input", {
    type: "text",
    list: list || null,
    autocomplete: "off",
    value: text.replaceAll("\n", BREAK),
  });
  suggestions.replaceChildren(...options(choices));
  if (matchUrl) {
    input.addEventListener("typed", async () => {
      const q = input.value;
      const ids = await (await request(`${matchUrl}?${new URLSearchParams({ q, few: "" })}`))?.json();
      if (ids && q === input.value) suggestions.replaceChildren(...options(ids));
    });
  }
  return input;
}

// `finish` takes the text and whether it is for the whole selection, and says whether to move on to the next row.
export function openEditor(table, cell, control, { fresh, finish }) {
  const listening = new AbortController();
  const listen = (target, name, listener, capture) =>
    target.addEventListener(name, listener, { signal: listening.signal, capture });

  function close({ keep = true, everywhere = false } = {}) {
    listening.abort();
    if (document.activeElement === control) table.focus();
    control.remove();
    return keep && finish(control.value.replaceAll(BREAK, "\n"), everywhere);
  }

  // Captured, so that it comes before the click moves the selection that the text is meant for.
  listen(document, "mousedown", ({ target }) => control.contains(target) || close(), true);
  listen(control, "blur", () => document.hasFocus() && close());
  for (const name of ["mousedown", "click", "dblclick"]) listen(control, name, (event) => event.stopPropagation());
  listen(control, "keydown", (event) => {
    const withControl = event.ctrlKey || event.metaKey;
    const moves = event.key === "Tab" || (fresh && !control.list && /^Arrow(Up|Down)$/.test(event.key));
    if (moves && !event.isComposing) return close();
    event.stopPropagation();
    if (event.key === "Escape" && !event.isComposing) close({ keep: false });
    if (event.key === "Enter" && close({ everywhere: withControl })) table.stepDown();
  });

  // Over the cell and not in it, because Tabulator takes rows out of the page whenever it redraws.
  (function follow() {
    if (listening.signal.aborted) return;
    requestAnimationFrame(follow);
    if (!cell.isConnected) return;
    const [box, frame] = [cell, table.body].map((each) => each.getBoundingClientRect());
    const [left, top] = [box.left - frame.left + table.body.scrollLeft, box.top - frame.top + table.body.scrollTop];
    control.style.cssText = `left: ${left}px; top: ${top}px; width: ${box.width}px; height: ${box.height}px`;
  })();
  table.body.append(control);
  control.focus({ preventScroll: true });
  if (control instanceof HTMLSelectElement) {
    listen(control, "change", () => close());
    control.showPicker?.();
  } else {
    control.setSelectionRange(fresh ? control.value.length : 0, control.value.length);
  }
}
