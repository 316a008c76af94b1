// Keeps the two builds ticked last for as long as the tab lives, and offers to set them against each other.
import { request } from "../http.js";
import { toast } from "../toast.js";

// Reads the pair, after storing a new one if given. A browser that blocks site data throws.
function remembered(pair) {
  try {
    if (pair) sessionStorage.setItem("compared", JSON.stringify(pair));
    return JSON.parse(sessionStorage.getItem("compared")) ?? [];
  } catch {
    return pair ?? [];
  }
}

export default function (page) {
  const bar = page.querySelector(".pair-bar");
  const slots = bar.querySelector(".pair-slots");
  let pair, loading;

  function tick() {
    for (const box of page.querySelectorAll(".pick input")) box.checked = pair.includes(box.value);
  }

  async function choose(builds) {
    pair = remembered(builds.slice(-2));
    tick();
    bar.hidden = !pair.length;
    bar.querySelectorAll("[name=build]").forEach((field, place) => (field.value = pair[place] ?? ""));
    for (const button of bar.querySelectorAll("[type=submit]")) button.disabled = pair.length < 2;
    loading?.abort();
    if (!pair.length) return slots.replaceChildren();
    loading = new AbortController();
    const query = new URLSearchParams(pair.map((build) => ["build", build]));
    const response = await request(`${bar.dataset.source}?${query}`, { signal: loading.signal });
    const drawn = await response?.text().catch(() => null);
    if (!drawn) return;
    htmx.swap(slots, drawn, { swapStyle: "innerHTML" });
    const left = [...slots.querySelectorAll("[data-drops]")].map((button) => button.dataset.drops);
    if (left.length === pair.length) return;
    toast(gettext("A build that you had chosen is no longer shared."), "warning");
    choose(left);
  }

  const without = (build) => pair.filter((other) => other !== build);
  // Not by the box's state: a tick from before this started arrives after the box has been cleared.
  page.addEventListener("change", ({ target }) => {
    if (target.matches(".pick input"))
      choose(pair.includes(target.value) ? without(target.value) : [...pair, target.value]);
  });
  bar.addEventListener("click", ({ target }) => {
    const dropped = target.closest("[data-drops]")?.dataset.drops;
    if (dropped) choose(without(dropped));
  });
  page.addEventListener("htmx:afterSwap", tick);
  window.addEventListener("pageshow", ({ persisted }) => persisted && choose(remembered()));
  choose(remembered());
}
