// A wave's groups as rows. The server reads the numbers, so they travel as typed.
import { store } from "./inputs.js";

export default function (root) {
  const input = root.querySelector("[type=hidden]");
  const rows = root.querySelector("[data-rows]");
  const cellsOf = (row) => [...row.querySelectorAll("[data-key]")];

  function addRow(group = {}) {
    const row = rows.appendChild(root.querySelector("template").content.firstElementChild.cloneNode(true));
    for (const cell of cellsOf(row)) cell.value = group[cell.dataset.key] ?? cell.value;
    return row;
  }

  function load() {
    rows.replaceChildren();
    JSON.parse(input.value).forEach(addRow);
  }

  function collect() {
    const groups = [...rows.children].map((row) => cellsOf(row).map((cell) => [cell.dataset.key, cell.value]));
    store(input, JSON.stringify(groups.map(Object.fromEntries)));
  }

  rows.addEventListener("typed", collect);
  input.addEventListener("refilled", load);
  root.addEventListener("click", ({ target }) => {
    if (target.closest("[data-add]")) cellsOf(addRow())[0].focus();
    else if (target.closest("[data-remove]")) target.closest(".spawn-group").remove();
    else return;
    collect();
  });
  load();
}
