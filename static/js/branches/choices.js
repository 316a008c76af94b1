// Choices count as unsaved work, but the form's own buttons take them along.
export default function choices(form) {
  form.addEventListener("submit", () => {
    form.removeAttribute("data-unsaved");
    form.addEventListener("htmx:beforeSwap", (event) => event.preventDefault(), { once: true });
  });
}
