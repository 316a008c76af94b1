// What events look like. Each effect depends only on its age, so seeking and stepping show the same picture as playing.
import { TURN, disc, polar, ray, ring, star, stroke } from "../arena/shapes.js";
import { ACCENT, ARCANE, DAMAGE_TYPES, FONT, SIDES, statusColour } from "./palette.js";
import { glow } from "./pictures.js";
import { amount } from "./tape.js";

export const LONGEST_EFFECT = 70;
const MOST_AT_ONCE = 120;
const LANE_TICKS = 20;
const LEAST_LABELLED = 0.15;
// Offsets across and up, in CSS pixels.
const LANES = [
  [0, 0],
  [26, -4],
  [-26, -4],
  [34, -20],
  [-34, -20],
  [0, -18],
];

// A number from 0 to 1 that is always the same for an event.
function scatter({ tick, x, value }, salt = 0) {
  return Math.abs(Math.sin(tick * 12.9898 + x * 7.13 + value * 3.7 + salt * 78.233) * 43758.5453) % 1;
}

const eased = (age) => 1 - (1 - age) ** 3;

function sparks({ context, view }, event, age, colour, count, reach) {
  context.beginPath();
  for (let spark = 0; spark < count; spark++) {
    const far = reach * (0.45 + 0.55 * scatter(event, spark + 0.5)) * eased(age);
    ray(context, event.x, event.y, scatter(event, spark) * TURN, far * (0.45 + 0.55 * age), far);
  }
  stroke(context, colour, view.pixel * 1.6);
}

function ripple({ context, view }, { x, y }, age, colour, reach, width = 3) {
  ring(context, x, y, reach * (0.25 + 0.75 * eased(age)), colour, view.pixel * width * (1.05 - age));
}

// The event as seen from a body that has moved on since.
const carried = ({ tick }, event) =>
  event.actor ? { ...event, x: event.actor.x(tick), y: event.actor.y(tick) } : event;

// Kind: how many ticks it shows for, and how.
const BURSTS = {
  damage: [
    16,
    (scene, event, age) => {
      if (event.value < 0.5 || !event.actor) return;
      const { x, y } = carried(scene, event);
      if (age < 0.4 && event.lane === 0) disc(scene.context, x, y, event.actor.radius, "#ffffff60");
      sparks(
        scene,
        event,
        age,
        DAMAGE_TYPES[event.detail],
        8,
        event.actor.radius + Math.min(2.5, 0.7 + event.value * 0.15),
      );
    },
  ],
  clash: [
    22,
    (scene, event, age) => {
      if (event.value < 1) return;
      const reach = Math.min(4, 0.6 + event.value * 0.17) * Math.min(1, event.actor?.radius ?? 1);
      glow(scene.context, event.x, event.y, reach, "#ffe9b0");
      ripple(scene, event, age, "#ffffff", reach);
      sparks(scene, event, age, ACCENT, 16, reach * 1.4);
    },
  ],
  wall: [
    20,
    (scene, event, age) => {
      const { context, tape, view } = scene;
      if (event.source?.kind === "obstacle")
        return ripple(scene, event, age, "#c9d1e0", (event.actor?.radius ?? 1) * 1.7, 2);
      const [angle, radius] = [Math.atan2(event.y, event.x), tape.arena.arena_radius];
      const [x, y] = polar(0, 0, angle, radius);
      context.beginPath();
      context.arc(0, 0, radius, angle - (1 + age * 2) / radius, angle + (1 + age * 2) / radius);
      stroke(context, SIDES[event.actor?.side ?? 0], view.pixel * 4);
      sparks(scene, { ...event, x, y }, age, "#dceaff", 6, 1.3);
    },
  ],
  fire: [
    5,
    ({ context, tick }, { actor }) => {
      const weapon = actor?.source.weapon;
      if (weapon)
        glow(
          context,
          ...polar(actor.x(tick), actor.y(tick), actor.angle(tick), actor.radius + weapon.length),
          0.8,
          "#ffe9b0",
        );
    },
  ],
  cast: [18, (scene, event, age) => ripple(scene, carried(scene, event), age, ARCANE, event.actor.radius * 1.9, 2)],
  hook: [14, (scene, event, age) => ripple(scene, carried(scene, event), age, ACCENT, event.actor.radius * 1.5, 2)],
  release: [
    20,
    (scene, event, age) => {
      star(scene.context, event.x, event.y, 4, 1.8 * eased(age), 0.4 * eased(age), TURN / 8);
      stroke(scene.context, ACCENT, scene.view.pixel * 1.6);
    },
  ],
  resonance: [
    40,
    (scene, event, age) => {
      const { x, y } = carried(scene, event);
      const reach = event.actor.radius * (1.5 + eased(age));
      glow(scene.context, x, y, reach * 1.4, ARCANE, 0.6);
      [ARCANE, ACCENT].forEach((colour, place) => {
        star(scene.context, x, y, 3, reach, reach / 2, place * Math.PI + age * 1.5);
        stroke(scene.context, colour, scene.view.pixel * 1.8);
      });
    },
  ],
  spawn: [
    24,
    (scene, event, age) =>
      ripple(scene, event, 1 - age, SIDES[event.actor?.side ?? 1], (event.actor?.radius ?? 0.5) * 3, 2),
  ],
  death: [
    36,
    (scene, event, age) => {
      const [colour, reach] = [SIDES[event.actor?.side ?? 1], (event.actor?.radius ?? 0.5) * 3.4];
      glow(scene.context, event.x, event.y, reach, colour);
      ripple(scene, event, age, colour, reach, 4);
      sparks(scene, event, age, "#ffffff", 14, reach * 1.2);
    },
  ],
};

// Kind: how many ticks it shows for, and its text, colour, size and height above the body.
const LABELS = {
  damage: [
    48,
    ({ value, detail }) => [
      amount(value),
      detail ? DAMAGE_TYPES[detail] : "#ffffff",
      value < 0.5 ? 9 : Math.min(20, 11 + value * 0.6),
      4,
    ],
  ],
  damage_over_time: [36, ({ value, detail }) => [amount(value), DAMAGE_TYPES[detail], 9, 2]],
  status: [
    45,
    ({ source, value }) => [value > 1 ? `${source.title} ×${value}` : source.title, statusColour(source), 10, 22],
  ],
  resonance: [LONGEST_EFFECT, ({ source }) => [`✦ ${source.title}`, ARCANE, 12, 26]],
};

function eachShowing({ context, tape }, now, table, draw) {
  for (const event of tape.eventsBetween(now - LONGEST_EFFECT, now).slice(-MOST_AT_ONCE)) {
    const [ticks, describe] = table[event.kind] ?? [0];
    const age = (now - event.tick) / ticks;
    if (!(age < 1)) continue;
    context.globalAlpha = Math.min(1, 2 - 2 * age);
    draw(describe, event, age);
  }
  context.globalAlpha = 1;
}

// Labels that appear on one body at nearly the same moment each get a lane, so that they stay readable.
// One that would only be noise gets none: a sliver of damage, or a name that is still on show.
export function assignLanes(events) {
  const [recent, named] = [new Map(), new Map()];
  for (const event of events.filter(({ kind }) => kind in LABELS)) {
    if (event.kind.startsWith("damage")) {
      if (event.value < LEAST_LABELLED) continue;
    } else {
      const name = `${event.actor?.id} ${event.source.id}`;
      if (event.tick - named.get(name) < LONGEST_EFFECT) continue;
      named.set(name, event.tick);
    }
    const key = `${event.actor?.id} ${event.kind.startsWith("damage") || event.kind}`;
    const before = recent.get(key);
    event.lane = before && event.tick - before.tick < LANE_TICKS ? (before.lane + 1) % LANES.length : 0;
    recent.set(key, event);
  }
}

// `now` runs on past the last tick, so that the final blow plays out.
export function drawEffects(scene, now) {
  const { context, view } = scene;
  eachShowing(scene, now, BURSTS, (burst, event, age) => burst(scene, event, age));
  context.resetTransform();
  Object.assign(context, {
    textAlign: "center",
    lineJoin: "round",
    lineWidth: 3 * view.ratio,
    strokeStyle: "#0b0e13d0",
  });
  eachShowing(scene, now, LABELS, (label, event, age) => {
    if (event.lane === undefined) return;
    const [text, colour, size, height] = label(event);
    const [across, up] = event.kind.startsWith("damage") ? LANES[event.lane] : [0, 12 * event.lane];
    const [x, y] = view.toCanvas(event.x + across * view.pixel, event.y + (event.actor?.radius ?? 0) + up * view.pixel);
    context.font = `700 ${Math.round(size * view.ratio)}px ${FONT}`;
    context.fillStyle = colour;
    const half = context.measureText(text).width / 2;
    const place = [
      Math.max(half, Math.min(context.canvas.width - half, x)),
      Math.max(size * view.ratio, y - (height + 18 * eased(age)) * view.ratio),
    ];
    context.strokeText(text, ...place);
    context.fillText(text, ...place);
  });
  view.enter(context);
}
