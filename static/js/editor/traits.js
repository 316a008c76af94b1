// The traits in their owner's form. The hidden input lists the cards, whose fields are the form's like any other.
import { debounced, element } from "../dom.js";
import { request } from "../http.js";
import { toast } from "../toast.js";
import { fill, store, textsOf } from "./inputs.js";

export default function (root) {
  const form = root.closest("form");
  const [input, list, dialog] = ["[type=hidden]", "[data-cards]", "dialog"].map((part) => root.querySelector(part));
  const keyOf = (card) => card.dataset.card;
  const cardOf = (key) => [...list.children].find((card) => keyOf(card) === key);
  let searching;

  async function fetchCards(query) {
    const owner = new URLSearchParams({ owner: form.elements._uid.value, index: form.elements.index?.value ?? "" });
    const holder = element("div");
    holder.innerHTML = (await (await request(`${root.dataset.url}?${query}&${owner}`))?.text()) ?? "";
    return [...holder.children];
  }

  // Tells the form of a card's fields as the server drew them, and starts its components.
  function welcome(card) {
    card.dispatchEvent(new CustomEvent("extended", { bubbles: true, detail: textsOf(card) }));
    card.dispatchEvent(new Event("htmx:load", { bubbles: true }));
  }

  function collect() {
    store(input, [...list.children].map(keyOf).join(", "));
    form.dispatchEvent(new Event("refitted"));
  }

  async function add(query) {
    dialog.close();
    const found = await fetchCards(query);
    const cards = found.filter((card) => !cardOf(keyOf(card)));
    if (list.children.length + cards.length > Number(root.dataset.most))
      return toast(interpolate(gettext("A record may have at most %s traits."), [root.dataset.most]), "warning");
    list.append(...cards);
    cards.forEach(welcome);
    collect();
    const first = found.length ? cardOf(keyOf(found[0])) : null;
    first?.scrollIntoView({ block: "center" });
    first?.querySelector("select").focus({ preventScroll: true });
  }

  async function swapForCopy(card) {
    const [copy] = await fetchCards("example=");
    if (!copy || !card.isConnected) return;
    card.replaceWith(copy);
    for (const [name, texts] of Object.entries(textsOf(card)))
      if (name !== `${keyOf(card)}-id`) fill(copy, name.replace(keyOf(card), keyOf(copy)), texts);
    welcome(copy);
    collect();
    copy.querySelector("input:not([type=hidden])").focus();
  }

  // Someone else's list has been taken over.
  input.addEventListener("refilled", async () => {
    const keys = input.value.split(", ").filter(Boolean);
    const absent = keys.filter((key) => !cardOf(key)).map((key) => ["trait", key]);
    const cards = absent.length ? await fetchCards(new URLSearchParams(absent)) : [];
    list.append(...cards);
    list.replaceChildren(...keys.map(cardOf).filter(Boolean));
    cards.forEach(welcome);
  });

  root.addEventListener("click", ({ target }) => {
    const [button, card] = [target.closest("button"), target.closest("[data-card]")];
    const wanted = button?.dataset ?? {};
    if ("add" in wanted && dialog.open) add(wanted.add);
    if ("detach" in wanted) swapForCopy(card);
    if ("raise" in wanted) card.after(card.previousElementSibling);
    if ("remove" in wanted) card.remove();
    if ("raise" in wanted || "remove" in wanted) collect();
  });

  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  dialog.addEventListener(
    "typed",
    debounced(async ({ target }) => {
      searching?.abort();
      const { signal } = (searching = new AbortController());
      const response = await request(`${target.dataset.search}?${new URLSearchParams({ q: target.value })}`, {
        signal,
      });
      const markup = await response?.text().catch(() => null);
      if (markup) dialog.querySelector("[data-saved]").innerHTML = markup;
    }, 150),
  );
}
