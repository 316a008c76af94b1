// Numbers and names on bodies. Hits that come close together add up in one number, and no label covers another.
import { ARCANE, DAMAGE_TYPES, FONT, HEALING, SHIELD, statusColour, traitColour } from "./palette.js";
import { after, amount, factor } from "./tape.js";

// A sum takes in hits until there is a pause, or it has run for long. It then stays on show a little longer.
const SUM = { pause: 24, longest: 100, lingers: 40 };
const NAME = { lasts: 66, repeatsAfter: 150, lines: 3, size: 11.5 };
const LONGEST = SUM.longest + SUM.lingers;
const FADE_TICKS = 14;
const LEAST_LABELLED = 0.15;
const MOST_SHOWN = 14;
// A label fades out as it comes this near to one that matters more, in CSS pixels.
const CLEARANCE = 3;

const harm = ({ detail }) => ({ place: "above", sign: "", colour: detail ? DAMAGE_TYPES[detail] : "#ffffff" });
const SUMS = {
  damage: harm,
  damage_over_time: harm,
  heal: () => ({ place: "right", sign: "+", colour: HEALING }),
  shield: ({ value }) => ({ place: "left", sign: value > 0 ? "+" : "−", colour: SHIELD }),
  absorb: () => ({ place: "left", sign: "−", colour: SHIELD }),
};
const NAMES = {
  status: ({ source, value }) => [value > 1 ? `${source.title} ×${value}` : source.title, statusColour(source)],
  resonance: ({ source }) => [`✦ ${source.title}`, ARCANE],
  trait: ({ source, value }) => [
    source.effect === "amplify" ? `${source.title} ${factor(value)}` : source.title,
    traitColour(source),
  ],
};

// A label is on show from `from` until `until`. Each of its `readings` replaces the one before.
function labelsOf(events) {
  const [labels, latest, named] = [[], new Map(), new Map()];

  function open(event, place, fields) {
    const label = { actor: event.actor, from: event.tick, place, readings: [], ...fields };
    const before = latest.get(`${event.actor.id} ${place}`);
    if (before) before.until = Math.min(before.until, event.tick);
    latest.set(`${event.actor.id} ${place}`, label);
    labels.push(label);
    return label;
  }

  function add(event) {
    const { place, sign, colour } = SUMS[event.kind](event);
    let label = latest.get(`${event.actor.id} ${place}`);
    const goesOn =
      label?.sign === sign &&
      event.tick - label.readings.at(-1).tick <= SUM.pause &&
      event.tick - label.from <= SUM.longest;
    if (!goesOn) label = open(event, place, { sign, total: 0, greatest: -1 });
    const value = Math.abs(event.value);
    if (value > label.greatest) Object.assign(label, { greatest: value, colour });
    label.total += value;
    label.until = event.tick + SUM.lingers;
    label.readings.push({
      tick: event.tick,
      text: label.total < LEAST_LABELLED ? "" : sign + amount(label.total),
      colour: label.colour,
      size: Math.min(event.actor.type === "top" ? 21 : 15, 10 + 2.4 * Math.sqrt(label.total)),
    });
  }

  function name(event) {
    const key = `${event.actor.id} ${event.kind} ${event.source.id}`;
    if (event.tick - named.get(key) < (event.kind === "status" ? NAME.repeatsAfter : NAME.lasts)) return;
    named.set(key, event.tick);
    // The first line that is free, or else the oldest.
    const freeAt = Array.from({ length: NAME.lines }, (_, line) =>
      Math.max(event.tick, latest.get(`${event.actor.id} ${line}`)?.until ?? 0),
    );
    const [text, colour] = NAMES[event.kind](event);
    open(event, freeAt.indexOf(Math.min(...freeAt)), {
      until: event.tick + NAME.lasts,
      readings: [{ tick: event.tick, text, colour, size: NAME.size }],
    });
  }

  for (const event of events.filter(({ actor }) => actor)) {
    if (event.kind in SUMS) add(event);
    // In a crowd, the particles say enough about a status.
    else if (event.kind in NAMES && (event.kind !== "status" || event.actor.isLeading)) name(event);
  }
  return labels;
}

const isName = ({ place }) => typeof place === "number";
const byImportance = (one, other) =>
  other.actor.isLeading - one.actor.isLeading || isName(one) - isName(other) || other.from - one.from;

// The middle of a label of this size, in canvas pixels.
function middleOf({ view, tick, sizeOf }, { actor, place }, width, height, rise) {
  const [x, y] = view.toCanvas(actor.x(tick), actor.y(tick));
  const rim = sizeOf(actor) * view.scale * 1.15 + 4 * view.ratio;
  if (place === "above") return [x, y - rim - height / 2 - (4 + rise) * view.ratio];
  if (place === "left") return [x - rim - width / 2, y - rise * view.ratio];
  if (place === "right") return [x + rim + width / 2, y - rise * view.ratio];
  // Names hang below the body, unless the picture ends there.
  const line = height + (CLEARANCE + 1) * view.ratio;
  const hasRoom = y + rim + NAME.lines * line < view.height;
  return [x, hasRoom ? y + rim + (place + 0.6) * line : y - rim - 34 * view.ratio - (place + 0.5) * line];
}

const fontOf = (height) => `700 ${height}px ${FONT}`;

function aspectOf(context, text) {
  context.font = fontOf(100);
  return context.measureText(text).width / 100;
}

function within(value, margin, length) {
  return Math.max(margin, Math.min(length - margin, value));
}

// Gives a painter of the labels at a moment. `now` runs on past the last tick.
export function createLabels(tape) {
  const labels = labelsOf(tape.events);
  const startingAfter = (tick) => after(labels, tick, ({ from }) => from);

  return (scene, now) => {
    const { context, view } = scene;
    const showing = labels.slice(startingAfter(now - LONGEST), startingAfter(now)).filter(({ until }) => now < until);
    const boxes = [];
    context.resetTransform();
    Object.assign(context, {
      textAlign: "center",
      textBaseline: "middle",
      lineJoin: "round",
      lineWidth: 3 * view.ratio,
      strokeStyle: "#0b0e13e0",
    });
    for (const label of showing.sort(byImportance).slice(0, 2 * MOST_SHOWN)) {
      if (boxes.length === MOST_SHOWN) break;
      const reading = label.readings[after(label.readings, now, ({ tick }) => tick) - 1];
      if (!reading.text || !view.shows(label.actor.x(scene.tick), label.actor.y(scene.tick), label.actor.radius))
        continue;
      const age = now - reading.tick;
      const height = Math.round((reading.size + (isName(label) ? 0 : Math.max(0, 3 - age / 2))) * view.ratio);
      const width = (reading.aspect ??= aspectOf(context, reading.text)) * height;
      const [across, down] = middleOf(scene, label, width, height, Math.max(0, age - SUM.pause) * 0.5);
      const [x, y] = [within(across, width / 2 + 2, view.width), within(down, height / 2 + 2, view.height)];
      const gaps = boxes.map((box) =>
        Math.max(Math.abs(box.x - x) - (box.width + width) / 2, Math.abs(box.y - y) - (box.height + height) / 2),
      );
      const clear = Math.min(1, ...gaps.map((gap) => gap / (CLEARANCE * view.ratio)));
      if (clear <= 0) continue;
      boxes.push({ x, y, width, height });
      context.globalAlpha = Math.min(clear, (label.until - now) / FADE_TICKS);
      context.font = fontOf(height);
      context.fillStyle = reading.colour;
      context.strokeText(reading.text, x, y);
      context.fillText(reading.text, x, y);
    }
    context.globalAlpha = 1;
    view.enter(context);
  };
}
