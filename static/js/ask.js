import { element } from "./dom.js";

// Resolves to whether the user agreed.
export function ask(question, agreement) {
  const dialog = element(
    "dialog",
    { "aria-label": question },
    element(
      "form",
      { method: "dialog", class: "stack" },
      element("p", {}, question),
      element(
        "div",
        { class: "row" },
        element("button", { value: "" }, gettext("Cancel")),
        element("button", { value: "yes", class: "primary" }, agreement),
      ),
    ),
  );
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      resolve(dialog.returnValue === "yes");
      dialog.remove();
    }),
  );
}
