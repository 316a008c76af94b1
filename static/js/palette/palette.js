import { request } from "../http.js";

export default function palette(dialog) {
  const input = dialog.querySelector("input");
  const list = dialog.querySelector('[role="listbox"]');
  let asked = null;
  let answered = Promise.resolve();
  let controller;

  const options = () => [...list.querySelectorAll('[role="option"]')];
  const chosen = () => list.querySelector('[aria-selected="true"]');

  function choose(option) {
    chosen()?.removeAttribute("aria-selected");
    option?.setAttribute("aria-selected", "true");
    option?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  async function fetchHits(text) {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    await new Promise((resolve) => setTimeout(resolve, 60));
    const response = await request(`${dialog.dataset.url}?${new URLSearchParams({ q: text })}`, { signal });
    const hits = await response?.text().catch(() => "");
    if (signal.aborted) return;
    list.innerHTML = hits ?? "";
    choose(options()[0]);
  }

  function search() {
    if (asked === input.value) return;
    asked = input.value;
    answered = fetchHits(asked);
  }

  input.addEventListener("typed", search);
  input.addEventListener("focus", () => {
    asked = null;
    input.select();
    search();
  });
  input.addEventListener("keydown", async (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const all = options();
      choose(all.at((all.indexOf(chosen()) + step) % all.length));
    } else if (event.key === "Enter") {
      // Someone who types fast means the first hit for all that they typed.
      await answered;
      chosen()?.click();
    }
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  document.addEventListener(
    "keydown",
    (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key?.toLowerCase() !== "k") return;
      event.preventDefault();
      if (dialog.open) dialog.close();
      else dialog.showModal();
    },
    true,
  );
}
