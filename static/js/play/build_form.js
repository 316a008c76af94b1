// Tells the preview of each change, and marks the form while it differs from what is saved.
import { asDrawn } from "../dom.js";

const textOf = (form) => new URLSearchParams(new FormData(form)).toString();

export default function (form) {
  const saved = textOf(asDrawn(form));
  form.addEventListener("typed", ({ target }) => {
    if (!target.name) return;
    form.toggleAttribute("data-unsaved", textOf(form) !== saved);
    form.querySelector("#refusal").replaceChildren();
    if (target.type === "hidden") form.dispatchEvent(new Event("edited", { bubbles: true }));
  });
  form.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
    if (target !== form || detail.xhr.status !== 200) return;
    form.removeAttribute("data-unsaved");
    // Back must not bring this form again, since its version is now an old one.
    window.addEventListener("pageshow", () => location.reload());
  });
}
