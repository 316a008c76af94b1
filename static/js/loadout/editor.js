// Picks parts. The hidden inputs hold the loadout, and the server redraws the pieces that depend on them.
import { debounced, element } from "../dom.js";
import { store } from "../editor/inputs.js";
import { request } from "../http.js";
import { enableDeck } from "./deck.js";

export default function (root) {
  const inputs = Object.fromEntries(
    [...root.querySelectorAll(":scope > [type=hidden]")].map((input) => [input.name, input]),
  );
  const searchBox = (piece) => root.querySelector(`[data-search=${piece === "cards" ? "cards" : "parts"}]`);
  const pending = {};
  let open = root.querySelector("[data-open]").dataset;
  const deck = enableDeck(root, inputs.deck);

  async function refresh(piece) {
    pending[piece]?.abort();
    const { signal } = (pending[piece] = new AbortController());
    const values = Object.entries(inputs).map(([name, input]) => [name, input.value]);
    const body = new URLSearchParams([...values, ["piece", piece], ["open", open.open], ["q", searchBox(piece).value]]);
    const markup = await (await request(root.dataset.url, { body, signal }))?.text().catch(() => null);
    if (!markup) return;
    const answer = element("div", { "data-piece": piece });
    answer.innerHTML = markup;
    const focused = root.contains(document.activeElement) && document.activeElement.id;
    for (const fresh of piece === "whole" ? [...answer.children] : [answer]) {
      const place = root.querySelector(`[data-piece=${fresh.dataset.piece}]`);
      place.replaceChildren(...fresh.childNodes);
      htmx.trigger(place, "htmx:load");
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    deck.showSelection();
  }

  root.addEventListener("click", ({ target }) => {
    const { dataset } = target.closest("[data-open], [data-pick]") ?? {};
    if (dataset?.open) {
      open = dataset;
      searchBox("parts").value = "";
      // The old offers belong to another slot, and must not be picked while the new ones load.
      for (const offer of root.querySelectorAll("[data-pick]")) offer.disabled = true;
      refresh("whole");
    } else if (dataset) store(inputs[open.input], dataset.pick);
  });
  for (const name of ["input", "refilled"])
    root.addEventListener(name, ({ target }) => target.name && refresh("whole"));
  for (const piece of ["parts", "cards"]) {
    searchBox(piece).addEventListener(
      "typed",
      debounced(() => refresh(piece), 150),
    );
    searchBox(piece).addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  }
}
