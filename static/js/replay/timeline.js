// The seek bar's picture of the fight: each side's HP over time, and a button for each decisive moment.
import { element } from "../dom.js";
import { captionAt, momentsOf } from "./moments.js";
import { clock } from "./tape.js";

const POINTS = 240;
// In CSS pixels. Where two marks would be closer than this, the weightier stays.
const MARK_WIDTH = 24;

const ofPeak = (values) => values.map((value) => value / (Math.max(...values) || 1));

// From 0 to 1 at each of the ticks: a top's HP, that of the enemies in the arena, or what the dummy has yet to take.
function levels(tape, side, ticks) {
  const top = tape.tops[side];
  if (top?.source.layers) return ticks.map((tick) => top.hp(tick) / top.hpMaxAt(tick));
  if (top) return ofPeak(ticks.map((tick) => tape.damageTaken(top, tick))).map((share) => 1 - share);
  const enemiesAt = (tick) => tape.actorsAt(tick).filter(({ type }) => type === "enemy");
  return ofPeak(ticks.map((tick) => enemiesAt(tick).reduce((sum, enemy) => sum + enemy.hp(tick), 0)));
}

export function createTimeline(root, goTo) {
  const [marks, caption, blank] = ["moments", "caption", "mark"].map((part) => root.querySelector(`[data-${part}]`));
  let [tape, moments, shown, pointedAt, now] = [null, [], [], null, 0];

  function showCaption() {
    const text = pointedAt?.name ?? captionAt(tape, moments, now);
    if (caption.textContent !== text) caption.textContent = text;
  }

  function pointAt(moment) {
    pointedAt = moment;
    showCaption();
  }

  function mark(moment) {
    const icon = blank.content.firstElementChild.cloneNode(true);
    icon.firstElementChild.href.baseVal += moment.symbol;
    const button = element(
      "button",
      {
        type: "button",
        class: ["side-a", "side-b"][moment.side],
        "aria-label": `${clock(moment.tick)}: ${moment.name}`,
        click: () => goTo(moment.tick),
        pointerenter: () => pointAt(moment),
        focus: ({ target }) => target.matches(":focus-visible") && pointAt(moment),
        pointerleave: () => pointAt(null),
        blur: () => pointAt(null),
      },
      icon,
    );
    button.style.left = `${(100 * moment.tick) / (tape.ticks || 1)}%`;
    return button;
  }

  return {
    load(loaded) {
      [tape, moments] = [loaded, momentsOf(loaded)];
      const ticks = Array.from({ length: POINTS + 1 }, (_, point) => Math.round((point * tape.ticks) / POINTS));
      root.querySelectorAll("[data-level]").forEach((shape, side) => {
        const line = levels(tape, side, ticks).map((level, point) => `${point / POINTS},${(1 - level).toFixed(3)}`);
        const [area, edge] = shape.children;
        area.setAttribute("points", `0,1 ${line.join(" ")} 1,1`);
        edge.setAttribute("points", line.join(" "));
      });
    },

    layOut() {
      const [apart, kept] = [(tape.ticks * MARK_WIDTH) / marks.clientWidth, []];
      for (const moment of moments)
        if (kept.every(({ tick }) => Math.abs(tick - moment.tick) >= apart)) kept.push(moment);
      // Left as they are if they can be, since one may have the focus.
      if (kept.length === shown.length && kept.every((moment) => shown.includes(moment))) return;
      [shown, pointedAt] = [kept.sort((one, other) => one.tick - other.tick), null];
      marks.replaceChildren(...shown.map(mark));
    },

    show(time) {
      now = time;
      showCaption();
    },
  };
}
