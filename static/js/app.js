// Loaded by every page: starts components and sets how htmx requests are sent and fail.
import { actionKey, branchNumber, csrfToken, noteAnswer, reportFailure } from "./http.js";
import { playSprite } from "./art/motion.js";
import { fade } from "./toast.js";

const starts = new WeakMap();
const stoppers = new WeakMap();

function within(root, selector) {
  return [...(root.matches(selector) ? [root] : []), ...root.querySelectorAll(selector)];
}

// data-component="editor/map" calls the default export of editor/map.js, which may return a function that stops it.
async function start(element) {
  element.dataset.starting = "";
  try {
    const module = await import(`./${element.dataset.component}.js`);
    // A form must have read its fields before a widget inside it changes one.
    await Promise.allSettled([starts.get(element.parentElement?.closest("[data-component]"))]);
    if (element.isConnected) stoppers.set(element, await module.default(element));
    element.dataset.ready = "";
  } finally {
    delete element.dataset.starting;
    window.dispatchEvent(new Event("started"));
  }
}

function prepare(root) {
  // The content security policy forbids style attributes, but not setting them from a script.
  for (const element of within(root, "[data-style]")) element.style.cssText += element.dataset.style;
  for (const element of within(root, "[data-component]")) if (!starts.has(element)) starts.set(element, start(element));
  within(root, "[data-moving]").forEach(playSprite);
  within(root, ".toasts .notice").forEach(fade);
}

prepare(document.body);
document.addEventListener("htmx:load", ({ target }) => prepare(target));
document.addEventListener("htmx:beforeCleanupElement", ({ target }) => stoppers.get(target)?.());
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
  if (branchNumber) detail.headers["X-Branch"] = branchNumber;
  if (detail.verb === "post") detail.headers["Idempotency-Key"] = actionKey(detail.path);
});
// A page that is about to be left keeps its key, since its buttons still work.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "post" && !xhr.getResponseHeader("HX-Redirect"))
    noteAnswer(requestConfig.path, xhr.status);
});
document.addEventListener("htmx:responseError", ({ detail }) =>
  reportFailure(detail.xhr.status, detail.xhr.responseText),
);
document.addEventListener("htmx:sendError", () => reportFailure(0));

// Back shows a form with its old CSRF token, by which alone the server would take a new action for a repeat.
document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || !form.elements.csrfmiddlewaretoken) return;
  for (const [name, value] of Object.entries({ _once: actionKey(""), _branch: branchNumber })) {
    form.elements[name]?.remove();
    if (value) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
});

// A quick answer can put a fresh form under the second tap.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.form && button.type === "submit") event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  document.getElementById(target.closest("[data-opens]")?.dataset.opens)?.showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
});

// The Enter that confirms an input method's text must not submit or pick anything.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

// "typed" is "input" without the half-composed states of an input method.
for (const name of ["input", "compositionend"]) {
  document.addEventListener(name, (event) => {
    if (!event.isComposing) event.target.dispatchEvent(new Event("typed", { bubbles: true }));
  });
}

// A small window shows only a part of the rail. scrollIntoView would move the page as well.
for (const here of document.querySelectorAll(".rail [aria-current]")) {
  const [link, rail] = [here, here.parentNode].map((each) => each.getBoundingClientRect());
  const past = (edge) => (link[edge] > rail[edge] ? link[edge] - rail[edge] + link.height : 0);
  here.parentNode.scrollBy(past("right"), past("bottom"));
}

window.addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});
