// Marks the open record in the list beside the form, and lets the arrow keys walk the list.
export default function (sidebar) {
  function markCurrent() {
    const current = sidebar.querySelector(`[data-uid="${document.querySelector("[name=_uid]").value}"]`);
    current?.setAttribute("aria-current", "page");
    return current;
  }
  markCurrent()?.scrollIntoView({ block: "nearest" });
  sidebar.addEventListener("htmx:afterSettle", markCurrent);
  sidebar.addEventListener("keydown", (event) => {
    const stops = [...sidebar.querySelectorAll("[type=search], [data-uid]")];
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction || event.isComposing || !stops.includes(event.target)) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + direction]?.focus();
  });
}
