// The translators' page: each text is saved by itself when it is left.
import { request } from "../http.js";

function editing(row, count) {
  const [input, error] = ["textarea", ".errorlist"].map((selector) => row.querySelector(selector));
  const [source, former] = ["source", "former"].map((part) => row.querySelector(`[data-${part}]`));
  let saved = input.defaultValue;
  let turn = Promise.resolve();
  const mark = () => row.toggleAttribute("data-unsaved", input.value !== saved);

  async function send() {
    const text = input.value;
    const body = new URLSearchParams({ text, was: saved, source: source.textContent });
    const response = await request(row.dataset.url, { body });
    if (!response) return;
    const answer = await response.json();
    saved = answer.text ?? saved;
    [error.textContent, error.hidden] = [answer.error ?? "", response.ok];
    input.setAttribute("aria-invalid", !response.ok);
    if (response.ok) {
      if (input.value === text) input.value = saved;
      count(row.dataset.state, -1);
      count((row.dataset.state = answer.state), 1);
      [source.textContent, former.textContent] = [answer.source, answer.former];
    }
    mark();
  }

  input.addEventListener("input", mark);
  input.addEventListener("change", () => (turn = turn.then(send)));
  for (const button of row.querySelectorAll("button")) {
    // Otherwise the press saves twice, and the second save replaces a colleague's text unasked.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => (turn = turn.then(send)));
  }
  mark();
  return input;
}

export default function (root) {
  const count = (state, step) => {
    const figure = root.querySelector(`[data-count="${state}"]`);
    if (figure) figure.textContent = Number(figure.textContent) + step;
  };
  const inputs = [...root.querySelectorAll(".passage")].map((row) => editing(row, count));
  inputs.forEach((input, place) =>
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || (event.shiftKey && !("oneLine" in input.dataset))) return;
      event.preventDefault();
      input.blur();
      inputs[place + 1]?.focus();
    }),
  );
  const filters = root.querySelector("[data-filters]");
  filters.addEventListener("change", ({ target }) => target.matches("select") && filters.requestSubmit());
}
