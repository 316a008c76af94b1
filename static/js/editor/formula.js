// A formula's input completes the name at the caret, and underlines the mistake that the server has found.
import { element } from "../dom.js";

const NAME_AT_END = /(?<![\w.])[a-z][\w.]*$|(?<=^|[\s(,+\-*/<>=])$/i;

// `names` maps each name to what it means.
export function enableFormula(box, names) {
  const [input, marked, list] = box.children;
  let [offers, chosen] = [[], -1];
  const begun = () => input.value.slice(0, input.selectionStart).match(NAME_AT_END)?.[0];

  function draw() {
    const item = (name, place) =>
      element(
        "li",
        {
          id: `${list.id}-${place}`,
          role: "option",
          "aria-selected": String(place === chosen),
          click: () => take(name),
        },
        element("code", {}, name),
        element("span", { class: "muted small" }, names[name]),
      );
    list.replaceChildren(...offers.map(item));
    list.hidden = !offers.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
    if (offers.length) list.scrollIntoView({ block: "nearest" });
    list.children[chosen]?.scrollIntoView({ block: "nearest" });
  }

  // Before a name is begun, all are offered only in an empty formula or when asked for.
  function offer({ isAsked } = {}) {
    const start = begun()?.toLowerCase();
    const fits = (name) => [name, name.split(".").at(-1)].some((part) => part.startsWith(start));
    const isWanted = start || (start === "" && (isAsked || !input.value));
    offers = isWanted ? Object.keys(names).filter(fits) : [];
    chosen = start && !(start in names) ? 0 : -1;
    if (offers.length === 1 && offers[0] === start) offers = [];
    draw();
  }

  function close() {
    offers = [];
    draw();
  }

  function take(name) {
    const caret = input.selectionStart;
    const rest = input.value.slice(caret).match(/^[\w.]*/)[0];
    input.setRangeText(name, caret - (begun() ?? "").length, caret + rest.length, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
    close();
  }

  function mark(place) {
    const characters = [...input.value];
    const part = (start, end) => characters.slice(start, end).join("");
    marked.replaceChildren(...(place ? [part(0, place[0]), element("mark", {}, part(...place)), part(place[1])] : []));
    marked.scrollLeft = input.scrollLeft;
  }

  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && offers.length) {
      chosen = (Math.max(chosen, -(step > 0)) + step + offers.length) % offers.length;
      draw();
    } else if (step) offer({ isAsked: true });
    else if (["Enter", "Tab"].includes(event.key) && offers[chosen]) take(offers[chosen]);
    else if (event.key === "Escape" && offers.length) close();
    else return;
    event.preventDefault();
  });
  input.addEventListener("typed", () => {
    mark(null);
    offer();
  });
  input.addEventListener("click", () => offer());
  input.addEventListener("blur", close);
  input.addEventListener("scroll", () => marked.scrollTo(input.scrollLeft, 0));
  // Or the input would lose the focus, and the list close, before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return { input, mark };
}
