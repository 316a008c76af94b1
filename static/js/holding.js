// A page can be used before its scripts arrive. What is done meanwhile is held here, and played to them once they start.
// This one file loads before the page is drawn, so it is no module and imports nothing.
{
  const STARTING = "[data-starting], :is(form, [data-component]):has([data-starting])";
  const PRESSED = "button, summary, a[hx-get], [hx-boost] a";
  let held = [];
  let isLoading = true;

  const mustWait = ({ target }) => isLoading || target.closest(STARTING);

  function hold(event) {
    const target = event.type === "click" ? event.target.closest(PRESSED) : event.target;
    if (!target || event.isComposing || !mustWait(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // Pressing a button again because nothing happened asks for it only once.
    if (!held.some((one) => one.target === target && one.event.type === event.type)) held.push({ target, event });
  }

  function release() {
    const due = held.filter((one) => !mustWait(one));
    held = held.filter(mustWait);
    for (const { target, event } of due) {
      if (event.type === "submit") target.requestSubmit(event.submitter);
      else target.dispatchEvent(new event.constructor(event.type, event));
    }
  }

  for (const type of ["input", "compositionend", "change", "click", "submit"]) addEventListener(type, hold, true);
  addEventListener("started", release);
  addEventListener("DOMContentLoaded", () => {
    isLoading = false;
    release();
  });
}
