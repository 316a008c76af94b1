// Puts cards in a deck's slots, by dragging, tapping or keyboard.
import { store } from "../editor/inputs.js";
import { toast } from "../toast.js";

export function enableDeck(root, input) {
  const slots = () => [...root.querySelectorAll("[data-slot]")];
  const slotAt = (target) => Number(target.closest("[data-slot]")?.dataset.slot ?? -1);
  const read = () => input.value.split(",").map((card) => card.trim());
  let selected = -1;
  let dragged;

  function edit(change) {
    const cards = read();
    change(cards);
    store(
      input,
      Array.from(cards, (card) => card ?? "")
        .join(", ")
        .replace(/[, ]+$/, ""),
    );
  }

  const put = (slot, card) =>
    edit((cards) => {
      cards[slot] = card;
    });
  const swap = (from, to) =>
    edit((cards) => {
      [cards[from], cards[to]] = [cards[to], cards[from]];
    });

  function showSelection() {
    slots().forEach((slot, index) => {
      slot.ariaPressed = index === selected;
    });
  }

  function select(slot) {
    selected = slot;
    showSelection();
  }

  function firstEmpty() {
    const cards = read();
    return slots().findIndex((_, index) => !cards[index]);
  }

  root.addEventListener("click", ({ target }) => {
    const card = target.closest("[data-card]")?.dataset.card;
    if (card) {
      const slot = selected in slots() ? selected : firstEmpty();
      if (slot >= 0) put(slot, card);
      else toast(gettext("The deck is full. Pick a slot first to replace its card."), "warning");
      select(-1);
    } else if (target.closest("[data-clear]")) put(Number(target.closest("[data-clear]").dataset.clear), "");
    else if (slotAt(target) >= 0) select(slotAt(target) === selected ? -1 : slotAt(target));
  });

  root.addEventListener("keydown", (event) => {
    const slot = slotAt(event.target);
    if (slot < 0) return;
    const columns = Number(event.target.closest("[data-columns]").dataset.columns);
    const next = slot + { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (event.key === "Delete" || event.key === "Backspace") put(slot, "");
    else if (next in slots()) {
      slots()[next].focus();
      if (event.shiftKey) swap(slot, next);
    } else return;
    event.preventDefault();
  });

  root.addEventListener("dragstart", ({ target, dataTransfer }) => {
    dragged = { card: target.closest("[data-card]")?.dataset.card, slot: slotAt(target) };
    dataTransfer.setData("application/x-card", "card");
  });
  root.addEventListener("dragend", () => {
    dragged = null;
  });
  root.addEventListener(
    "dragover",
    (event) => dragged && event.target.closest("[data-slot], .card-shelf") && event.preventDefault(),
  );
  root.addEventListener("drop", (event) => {
    if (!dragged) return;
    event.preventDefault();
    const slot = slotAt(event.target);
    if (dragged.card && slot >= 0) put(slot, dragged.card);
    else if (dragged.slot >= 0 && slot >= 0) swap(dragged.slot, slot);
    else if (dragged.slot >= 0) put(dragged.slot, "");
  });

  for (const name of ["pointerover", "focusin"]) {
    root.addEventListener(name, ({ target }) => {
      const summary = target.closest("[data-card], [data-slot]")?.title;
      if (summary) root.querySelector("[data-card-summary]").textContent = summary;
    });
  }
  return { showSelection };
}
