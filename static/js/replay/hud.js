// The bars above the arena and the verdict over it.
import { element } from "../dom.js";
import { statusColour } from "./palette.js";
import { readingsAt, verdictOf } from "./readings.js";
import { clock } from "./tape.js";

// Changing a text node is cheaper than replacing it, which has the page's styles matched again.
function setText(node, text) {
  if (node.textContent === text) return;
  if (node.firstChild && text) node.firstChild.data = text;
  else node.textContent = text;
}

function createSide(root) {
  const [name, figure, shield, health, mana, statuses] = ["name", "figure", "shield", "health", "mana", "statuses"].map(
    (part) => root.querySelector(`[data-${part}]`),
  );
  let shown = "";
  return (reading) => {
    setText(name, reading.name);
    setText(figure, reading.figure);
    setText(shield, reading.shield);
    [reading.lately, reading.shielded, reading.share].forEach(
      (share, layer) => (health.children[layer].style.scale = `${share} 1`),
    );
    mana.style.visibility = reading.mana === null ? "hidden" : "";
    mana.firstElementChild.style.scale = `${reading.mana ?? 0} 1`;
    const titles = reading.statuses.map(({ title }) => title).join();
    if (titles === shown) return;
    shown = titles;
    statuses.replaceChildren(
      ...reading.statuses.map((status) => {
        const badge = element("span", { class: "badge" }, status.title);
        badge.style.color = statusColour(status);
        return badge;
      }),
    );
  };
}

export function createHud(root) {
  const sides = [...root.querySelectorAll("[data-side]")].map(createSide);
  const [time, banner] = ["clock", "verdict"].map((part) => root.querySelector(`[data-${part}]`));
  return (tape, now) => {
    readingsAt(tape, now).forEach((reading, side) => sides[side](reading));
    setText(time, clock(Math.floor(Math.min(now, tape.ticks)), 2));
    const verdict = now < tape.ticks ? null : verdictOf(tape);
    banner.toggleAttribute("hidden", !verdict);
    if (verdict) banner.dataset.winner = verdict.side ?? "";
    setText(banner, verdict?.text ?? "");
  };
}
