// Saves and checks a record's form. The server answers with data, so nothing typed is ever replaced.
import { asDrawn, debounced } from "../dom.js";
import { request } from "../http.js";
import { toast } from "../toast.js";
import { clashQuestion } from "./clash.js";
import { fill, inputsOf, same, textsOf } from "./inputs.js";
import { enableStepping } from "./stepping.js";

const CARRIED_ANSWER = "saved-answer";

function announce({ message, warnings }) {
  toast(message);
  for (const warning of warnings) toast(warning, "warning");
}

function joined([theirs], [mine]) {
  return [...new Set([theirs, mine].flatMap((list) => list.split(", ")))].filter(Boolean).join(", ");
}

export default function (form) {
  const [uid, version, marks] = ["_uid", "_version", "_marks"].map((name) => inputsOf(form, name)[0]);
  const serverTexts = () => new URLSearchParams(new FormData(form));
  let savedTexts = textsOf(asDrawn(form));
  // The server has moved the form on to the version that these clash with, so only they hold a save back.
  const clashes = {};
  let checking;
  let saving = false;

  function showState() {
    const texts = textsOf(form);
    for (const field of form.querySelectorAll("[data-field]")) {
      const { field: name, when } = field.dataset;
      const applies = Object.entries(JSON.parse(when ?? "{}")).every(([other, allowed]) =>
        texts[other].some((text) => allowed.includes(text)),
      );
      field.hidden = !applies && field.querySelector("[data-error]").hidden;
      field.classList.toggle("changed", !same(texts[name], savedTexts[name]));
    }
    const unsaved = Object.keys(texts).some((name) => !same(texts[name], savedTexts[name]));
    form.toggleAttribute("data-unsaved", unsaved);
    form.querySelector("[data-unsaved-mark]").hidden = !unsaved;
  }

  function showErrors(answer) {
    const { errors } = answer;
    const places = [...form.querySelectorAll("[data-error]")];
    const unplaced = Object.keys(errors).filter(
      (name) => !name || !places.some((place) => place.dataset.error === name),
    );
    for (const place of places) {
      const name = place.dataset.error;
      const message = name ? errors[name] : unplaced.map((other) => errors[other]).join(" ");
      const content = clashes[name] ?? message ?? "";
      place.hidden = !content;
      if (place.firstChild !== content) place.replaceChildren(content);
      for (const input of inputsOf(form, name)) input.ariaInvalid = content ? "true" : null;
    }
    showState();
    form.dispatchEvent(new CustomEvent("answered", { detail: answer }));
  }

  function showPart(part, markup) {
    const place = form.querySelector(`[data-${part}]`);
    if (place.drawn === markup) return;
    place.innerHTML = place.drawn = markup;
    place.dispatchEvent(new Event("htmx:load", { bubbles: true }));
  }

  function showFirstError() {
    const first = form.querySelector("[data-error]:not([hidden])");
    first?.closest("details")?.setAttribute("open", "");
    first?.scrollIntoView({ block: "center" });
    if (first) inputsOf(form, first.dataset.error)[0]?.focus({ preventScroll: true });
  }

  function refuse() {
    showFirstError();
    const open = Object.keys(clashes)
      .map((name) => form.querySelector(`#label-${name}`).textContent)
      .join(", ");
    toast(
      open
        ? interpolate(gettext("Not saved. First choose whose value stays: %s."), [open])
        : gettext("Not saved. See the marked fields."),
      "warning",
    );
  }

  // Tells a field's widget what the other person saved, or null once that is settled.
  function showRival(name, texts) {
    inputsOf(form, name)[0].dispatchEvent(new CustomEvent("rivalled", { detail: texts }));
  }

  function openClash(name, clash) {
    const question = clashQuestion(clash, (whose) => {
      delete clashes[name];
      question.parentElement.hidden = true;
      question.remove();
      showRival(name, null);
      if (whose === "theirs") fill(form, name, savedTexts[name]);
      if (whose === "both") fill(form, name, [joined(savedTexts[name], textsOf(form)[name])]);
      edited();
      showFirstError();
    });
    clashes[name] = question;
    showRival(name, savedTexts[name]);
  }

  async function check({ catchUp } = {}) {
    if (saving) return checkSoon({ catchUp });
    checking?.abort();
    const [sent, { signal }] = [textsOf(form), (checking = new AbortController())];
    const response = await request(form.dataset.checkUrl, { body: serverTexts(), signal });
    const answer = await response?.json().catch(() => null);
    if (!answer || signal.aborted) return;
    for (const part of ["heading", "summary", "newer"]) showPart(part, answer[part]);
    if (catchUp && answer.texts) rebase(answer, sent, savedTexts);
    showErrors(answer);
    if (catchUp) showFirstError();
  }

  const checkSoon = debounced(check, 250);

  function edited() {
    // A clash goes with the trait that it was about.
    for (const name of Object.keys(clashes)) if (!inputsOf(form, name).length) delete clashes[name];
    checking?.abort();
    showState();
    checkSoon();
    form.dispatchEvent(new Event("edited", { bubbles: true }));
  }

  // Carries on from the server's version. A field that no longer holds the `settled` text keeps what was typed.
  function rebase(answer, sent, settled) {
    const [texts, found] = [textsOf(form), answer.clashes ?? {}];
    for (const [name, theirs] of Object.entries(answer.texts)) {
      if (!(name in texts) || same(texts[name], theirs) || name in found || name in clashes) continue;
      // The server cannot have compared what was typed after the request left, or what it could not read.
      const wasCompared = !same(sent[name], savedTexts[name]) && !(name in answer.errors);
      if (same(texts[name], settled[name])) fill(form, name, theirs);
      else if (!wasCompared && !same(theirs, savedTexts[name])) {
        found[name] = {
          message: gettext("Someone changed this too."),
          rows: [["", theirs.join(", "), texts[name].join(", ")]],
        };
      }
    }
    savedTexts = { ...savedTexts, ...answer.texts };
    marks.value = answer.marks ?? marks.value;
    version.value = answer.version ?? version.value;
    for (const [name, value] of Object.entries(answer.cards)) fill(form, name, [value]);
    for (const [name, clash] of Object.entries(found)) if (name in texts) openClash(name, clash);
    showPart("newer", "");
    edited();
  }

  async function save() {
    if (Object.keys(clashes).length) return refuse();
    const sent = textsOf(form);
    checking?.abort();
    const response = await request(form.getAttribute("action"), { body: serverTexts(), once: true });
    if (!response) return;
    const answer = await response.json();
    uid.value = answer.uid ?? uid.value;
    if (answer.texts) rebase(answer, sent, response.ok ? sent : savedTexts);
    showErrors(answer);
    if (!response.ok) return refuse();
    announce(answer);
    form.dispatchEvent(new Event("saved", { bubbles: true }));
    if (location.pathname === answer.url) return;
    // A new id changes the page's links, so it loads afresh unless that would lose typing.
    if (form.hasAttribute("data-unsaved")) return history.replaceState(null, "", answer.url);
    sessionStorage.setItem(CARRIED_ANSWER, JSON.stringify({ message: answer.message, warnings: answer.warnings }));
    location.replace(answer.url);
  }

  form.addEventListener("click", ({ target }) => target.closest("[data-catch-up]") && check({ catchUp: true }));
  window.addEventListener("pageshow", ({ persisted }) => persisted && check());
  window.addEventListener("focus", () => checkSoon());
  form.addEventListener("extended", ({ detail }) => {
    Object.assign(savedTexts, detail);
    showState();
  });
  form.addEventListener("typed", ({ target }) => target.name && edited());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    await save().finally(() => {
      saving = false;
    });
  });
  document.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key?.toLowerCase() === "s") {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  document.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
    if (target.matches("[data-discards]") && detail.xhr.status === 200) form.removeAttribute("data-unsaved");
  });
  if (CARRIED_ANSWER in sessionStorage) announce(JSON.parse(sessionStorage.getItem(CARRIED_ANSWER)));
  sessionStorage.removeItem(CARRIED_ANSWER);
  enableStepping(form);
  showState();
}
