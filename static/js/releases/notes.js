// A note that has been typed but not published counts as unsaved work.
export default function notes(form) {
  const fields = [...form.querySelectorAll("textarea")];
  const mark = () =>
    form.toggleAttribute(
      "data-unsaved",
      fields.some((field) => field.value.trim()),
    );
  for (const name of ["input", "htmx:responseError", "htmx:sendError"]) form.addEventListener(name, mark);
  form.addEventListener("submit", () => form.removeAttribute("data-unsaved"));
  mark();
}
