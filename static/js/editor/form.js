// Saves and checks a record's form. The server answers with data, so nothing typed is ever replaced.
import { debounced, element } from "../dom.js";
import { request } from "../http.js";
import { toast } from "../toast.js";
import { fill, inputsOf, same, textsOf } from "./inputs.js";
import { enableStepping } from "./stepping.js";

export default function (form) {
  const [uid, version, marks] = ["_uid", "_version", "_marks"].map((name) => inputsOf(form, name)[0]);
  const serverTexts = () => new URLSearchParams(new FormData(form));
  let savedTexts = textsOf(form);
  let clashes = {};
  let checking;
  let saving = false;

  function showState() {
    const texts = textsOf(form);
    for (const field of form.querySelectorAll("[data-field]")) {
      const { field: name, when } = field.dataset;
      const applies = Object.entries(JSON.parse(when ?? "{}")).every(([other, allowed]) =>
        texts[other].some((text) => allowed.includes(text)));
      field.hidden = !applies && field.querySelector("[data-error]").hidden;
      field.classList.toggle("changed", !same(texts[name], savedTexts[name]));
    }
    const unsaved = Object.keys(savedTexts).some((name) => !same(texts[name], savedTexts[name]));
    form.toggleAttribute("data-unsaved", unsaved);
    form.querySelector("[data-unsaved-mark]").hidden = !unsaved;
  }

  function showErrors(errors) {
    const places = [...form.querySelectorAll("[data-error]")];
    const unplaced = Object.keys(errors).filter((name) => !name || !places.some((place) => place.dataset.error === name));
    for (const place of places) {
      const name = place.dataset.error;
      const message = name ? errors[name] ?? clashes[name] : unplaced.map((other) => errors[other]).join(" ");
      place.hidden = !message;
      place.textContent = message ?? "";
      if (name in clashes) place.append(clashButtons(name));
      for (const input of inputsOf(form, name)) input.ariaInvalid = message ? "true" : null;
    }
    showState();
  }

  function clashButtons(name) {
    const settle = (takeTheirs) => () => {
      delete clashes[name];
      if (takeTheirs) fill(form, name, savedTexts[name]);
      edited();
    };
    return element("span", { class: "row" },
      element("button", { type: "button", click: settle(false) }, gettext("Keep mine")),
      element("button", { type: "button", click: settle(true) }, gettext("Take theirs")));
  }

  const check = debounced(async () => {
    if (saving) return;
    checking = new AbortController();
    const response = await request(form.dataset.checkUrl, { body: serverTexts(), signal: checking.signal });
    const answer = await response?.json().catch(() => null);
    if (!answer) return;
    showErrors(answer.errors);
    for (const part of ["heading", "summary"]) {
      const place = form.querySelector(`[data-${part}]`);
      if (place.drawn !== answer[part]) place.innerHTML = place.drawn = answer[part];
    }
  }, 250);

  function edited() {
    checking?.abort();
    showState();
    check();
    form.dispatchEvent(new Event("edited", { bubbles: true }));
  }

  // Carries on from the server's version. A field that no longer holds the `settled` text has typing in it, and keeps it.
  function rebase(answer, settled) {
    const texts = textsOf(form);
    for (const [name, theirs] of Object.entries(answer.texts)) {
      if (same(texts[name], settled[name]) && !same(texts[name], theirs)) fill(form, name, theirs);
    }
    savedTexts = answer.texts;
    version.value = answer.version;
    marks.value = answer.marks;
  }

  async function save() {
    const sent = textsOf(form);
    checking?.abort();
    const response = await request(form.getAttribute("action"), { body: serverTexts() });
    if (!response) return;
    const answer = await response.json();
    clashes = Object.fromEntries((answer.clashes ?? []).map((name) => [name, answer.errors[name]]));
    if (answer.texts) rebase(answer, response.ok ? sent : savedTexts);
    showErrors(answer.errors);
    if (!response.ok) {
      const first = form.querySelector("[data-error]:not([hidden])");
      first.scrollIntoView({ block: "center" });
      inputsOf(form, first.dataset.error)[0]?.focus();
      return toast(gettext("Not saved. See the marked fields."), "warning");
    }
    uid.value = answer.uid;
    toast(answer.message);
    form.dispatchEvent(new Event("saved", { bubbles: true }));
    if (location.pathname === answer.url) return;
    // A new id changes the page's links, so it loads afresh unless that would lose typing.
    if (form.hasAttribute("data-unsaved")) history.replaceState(null, "", answer.url);
    else location.replace(answer.url);
  }

  form.addEventListener("typed", ({ target }) => target.name && edited());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    await save().finally(() => { saving = false; });
  });
  document.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "s") {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  document.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
    if (target.matches("[data-discards]") && detail.xhr.status === 200) form.removeAttribute("data-unsaved");
  });
  enableStepping(form);
  showState();
}
