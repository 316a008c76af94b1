// The dialog of art/fitting.html. Nothing is stored until it is accepted: the browser cuts and fits its own copy.
import { debounced, embeddedData } from "../dom.js";
import { request } from "../http.js";
import { loadPictures } from "../replay/pictures.js";
import { createCutter } from "./cutter.js";
import { createFight } from "./fight.js";
import { createStages } from "./fit-stages.js";
import { edit, framesOf } from "./intake.js";

const FIT = ["x", "y", "scale"];
const USUAL_FIT = [0.5, 0.5, 1];
const FIGHT_PAUSE_MS = 150;

// The fit, as the form's percentages hold it.
function fitIn(form) {
  const inputs = FIT.map((name) => form.elements[name]);
  const within = ({ min, max }, percent) => Math.min(Math.max(min, percent), max);
  return {
    get() {
      const [x, y, scale] = inputs.map(
        (input, place) => within(input, input.value === "" ? USUAL_FIT[place] * 100 : input.value) / 100,
      );
      return { pivot: [x, y], scale };
    },
    set(shares, digits = 1) {
      inputs.forEach((input, place) => (input.value = Number(within(input, shares[place] * 100).toFixed(digits))));
    },
  };
}

async function openDialog(field) {
  const body = new URLSearchParams(new FormData(field.closest("form")));
  const response = await request(field.dataset.fittingUrl, { body });
  if (!response?.ok) return null;
  const dialog = document.createRange().createContextualFragment(await response.text()).firstElementChild;
  const styled = [...dialog.querySelectorAll("link")].map(
    (link) => new Promise((resolve) => (link.onload = link.onerror = resolve)),
  );
  document.body.append(dialog);
  await Promise.all(styled);
  return dialog;
}

// Resolves to the hash of the sprite as the artist left it, or to nothing if they gave it up.
export default async function (field, hash, proposal) {
  const [sprite, dialog] = await Promise.all([framesOf(hash), openDialog(field)]);
  if (!sprite || !dialog) return dialog?.remove();
  const [form, scene] = [dialog.querySelector("form"), embeddedData(dialog)];
  const [fit, cutter] = [fitIn(form), createCutter(form, sprite, proposal)];
  fit.set([sprite.pivot.x, sprite.pivot.y, sprite.scale], 2);
  const looks = () => ({ sheet: sprite.url, frames: cutter.frames(), pixel_art: scene.pixel_art, ...fit.get() });
  const fight = createFight(dialog, field, { saved: scene.saved, new: hash }, looks);
  const stages = createStages(form, scene, await loadPictures(scene.pictures), fit, changed);
  const showFightSoon = debounced(fight.show, FIGHT_PAUSE_MS);
  let [accepted, latest] = [];

  async function changed() {
    const pending = (latest = loadPictures([looks()]));
    const [picture] = await pending;
    if (pending === latest) stages.show(picture);
    showFightSoon();
  }

  async function accept(event) {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const { pivot, scale } = fit.get();
    const answer = await edit(hash, { ...cutter.values(), pivot: { x: pivot[0], y: pivot[1] }, scale });
    form.ariaBusy = null;
    dialog.querySelector("footer [role=alert]").textContent = answer
      ? (answer.detail ?? "")
      : gettext("The sprite could not be stored. Try again.");
    accepted = answer?.hash;
    if (accepted) dialog.close();
  }

  form.addEventListener("input", changed);
  form.addEventListener("submit", accept);
  form.querySelector("[data-resets]").addEventListener("click", () => changed(fit.set(USUAL_FIT)));
  await changed();
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  stages.stop();
  fight.stop();
  dialog.remove();
  return accepted;
}
