// An enemy's deck as a row for each slot.
import { store } from "./inputs.js";

export default function (root) {
  const input = root.querySelector("[type=hidden]");
  const rows = root.querySelector("[data-rows]");

  function addRow(id = "") {
    const row = rows.appendChild(root.querySelector("template").content.firstElementChild.cloneNode(true));
    const card = row.firstElementChild;
    if (card.options && ![...card.options].some(({ value }) => value === id)) card.add(new Option(id, id));
    card.value = id;
    return card;
  }

  function load() {
    rows.replaceChildren();
    if (input.value) input.value.split(",").forEach((id) => addRow(id.trim()));
  }

  function collect() {
    const ids = [...rows.children].map((row) => row.firstElementChild.value);
    store(input, ids.slice(0, ids.findLastIndex(Boolean) + 1).join(", "));
  }

  rows.addEventListener("typed", collect);
  input.addEventListener("refilled", load);
  root.addEventListener("click", ({ target }) => {
    if (target.closest("[data-add]")) addRow().focus();
    if (!target.closest("[data-remove]")) return;
    target.closest("li").remove();
    collect();
  });
  load();
}
