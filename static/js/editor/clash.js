// The question under a field that two people changed.
import { element } from "../dom.js";

function table(rows) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((text) => element(tag, {}, text)));
  return element(
    "div",
    { class: "scroll", tabindex: 0 },
    element(
      "table",
      {},
      element("thead", {}, line("th", ["", gettext("Theirs"), gettext("Mine")])),
      element("tbody", {}, ...rows.map((cells) => line("td", cells))),
    ),
  );
}

// Calls settle with whether to take the other person's value.
export function clashQuestion({ message, rows }, settle) {
  return element(
    "div",
    { class: "clash" },
    element("p", {}, message),
    rows.length > 0 && table(rows),
    element(
      "div",
      { class: "row" },
      element("button", { type: "button", click: () => settle(false) }, gettext("Keep mine")),
      element("button", { type: "button", click: () => settle(true) }, gettext("Take theirs")),
    ),
  );
}
