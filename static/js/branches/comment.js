import { ask } from "../ask.js";

document.addEventListener("htmx:confirm", async (event) => {
  const { question, elt, issueRequest } = event.detail;
  if (!question) return;
  event.preventDefault();
  if (await ask(question, elt.dataset.agreement)) issueRequest(true);
});

// A comment counts as unsaved work until the server has it.
export default function comment(form) {
  const { text } = form.elements;
  const details = form.closest("details");
  const mark = () => form.toggleAttribute("data-unsaved", text.value.trim() !== "");
  form.addEventListener("input", mark);
  form.addEventListener("htmx:beforeRequest", () => (text.readOnly = true));
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    text.readOnly = false;
    if (detail.xhr.status !== 200) return;
    text.value = "";
    mark();
    if (details) details.open = false;
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  details?.addEventListener("toggle", () => details.open && text.focus());
  mark();
}
