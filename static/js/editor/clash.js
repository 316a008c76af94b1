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

// Calls settle with whose value stays: "mine", "theirs" or, for a list that `joins`, "both".
export function clashQuestion({ message, rows, joins }, settle) {
  const choice = (whose, label) => element("button", { type: "button", click: () => settle(whose) }, label);
  return element(
    "div",
    { class: "clash" },
    element("p", {}, message),
    rows.length > 0 && table(rows),
    element(
      "div",
      { class: "row" },
      Boolean(joins) && choice("both", gettext("Keep both")),
      choice("mine", gettext("Keep mine")),
      choice("theirs", gettext("Take theirs")),
    ),
  );
}
