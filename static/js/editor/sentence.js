// One trait's fields. It offers only the effects that the event can have, and says what the trait now does.
import { embeddedData } from "../dom.js";
import { enableFormula } from "./formula.js";
import { store } from "./inputs.js";

export default function (root) {
  const { prefix } = root.dataset;
  const form = root.closest("form");
  const { effects, names, ownStatus } = embeddedData(root);
  const [event, effect, stat, status, aim] = ["event", "effect", "stat", "status", "target"].map((name) =>
    root.querySelector(`[name="${prefix}${name}"]`),
  );
  const formulas = [...root.querySelectorAll(".formula")].map((box) => enableFormula(box, names));
  const [said, hint] = ["[data-said]", "[data-hint]"].map((part) => root.querySelector(part));

  function showWhatIsNeeded() {
    const [word, isActedOn] = [status.closest(".word"), ["status", "cleanse"].includes(effect.value)];
    for (const option of effect.options) option.hidden = !effects[event.value].includes(option.value);
    const countsStacks = formulas.some(({ input }) => input.value.normalize("NFKC").includes("stacks"));
    word.classList.toggle("unneeded", !countsStacks && !isActedOn);
    word.classList.toggle("counted", !isActedOn);
  }

  function showAnswer({ detail }) {
    if (!root.isConnected) return form.removeEventListener("answered", showAnswer);
    said.textContent = detail.sentences?.[prefix] ?? said.textContent;
    for (const { input, mark } of formulas) mark(detail.places?.[input.name]);
  }

  // A status that is not saved yet is known by whatever index its form holds.
  function followOwnStatus() {
    const option = [...status.options].find(({ value }) => value === ownStatus);
    form.elements.index.addEventListener("typed", ({ target }) => {
      option.value = target.value;
    });
  }

  root.addEventListener("typed", ({ target }) => {
    const allowed = effects[event.value];
    if (target === event && !allowed.includes(effect.value)) store(effect, allowed[0]);
    showWhatIsNeeded();
    if ([event, effect, stat, status, aim].includes(target)) form.dispatchEvent(new Event("refitted"));
  });
  root.addEventListener("refilled", showWhatIsNeeded);
  root.addEventListener("focusin", ({ target }) => {
    const word = target.closest(".word");
    if (word)
      hint.textContent = [".unseen", "[data-help]"].map((part) => word.querySelector(part).textContent).join(" · ");
  });
  form.addEventListener("answered", showAnswer);
  if (ownStatus) followOwnStatus();
  showWhatIsNeeded();
}
