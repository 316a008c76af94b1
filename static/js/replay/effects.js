// What events look like. Each effect depends only on its age, so seeking and stepping show the same picture as playing.
import { TURN, disc, polar, ray, ring, star, stroke } from "../arena/shapes.js";
import { ACCENT, ARCANE, DAMAGE_TYPES, HEALING, SHIELD, SIDES, traitColour } from "./palette.js";
import { glow } from "./pictures.js";
import { after } from "./tape.js";

export const LONGEST_EFFECT = 70;
const [MOST_AT_ONCE, MOST_IN_A_CROWD] = [60, 20];
const LONGEST_BURST = 40;
const REPEAT_TICKS = 8;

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
const carried = ({ tick }, event) => ({ ...event, x: event.actor.x(tick), y: event.actor.y(tick) });

// A jagged line from the owner of a trait to the body that it acts on.
function link({ context, tick, view }, event, colour) {
  const [across, up] = [event.other.x(tick) - event.x, event.other.y(tick) - event.y];
  const [angle, length] = [Math.atan2(up, across), Math.hypot(across, up)];
  context.beginPath();
  for (let joint = 0; joint <= 6; joint++) {
    const swerve = joint % 6 ? (scatter(event, joint) - 0.5) * Math.min(1, length / 5) : 0;
    const along = polar(event.x, event.y, angle, event.radius + ((length - event.radius) * joint) / 6);
    context.lineTo(...polar(...along, angle + TURN / 4, swerve));
  }
  stroke(context, `${colour}40`, view.pixel * 5);
  stroke(context, colour, view.pixel * 1.5);
}

// Kind: how many ticks it shows for, how, and the least value that is worth showing.
const BURSTS = {
  damage: [
    16,
    (scene, event, age) => {
      const { x, y } = carried(scene, event);
      if (age < 0.25) disc(scene.context, x, y, event.radius, "#ffffff60");
      sparks(scene, event, age, DAMAGE_TYPES[event.detail], 8, event.radius + Math.min(2.5, 0.7 + event.value * 0.15));
    },
    0.5,
  ],
  trait: [
    20,
    (scene, event, age) => {
      const [here, colour, { target, radius }] = [carried(scene, event), traitColour(event.source), event.source];
      ripple(scene, here, age, colour, target === "around" ? radius : event.radius * 1.7, 2.5);
      if (target !== "around" && event.other && event.other !== event.actor) link(scene, here, colour);
    },
  ],
  heal: [
    32,
    (scene, event, age) => {
      const [{ context, view }, { x, y, radius }] = [scene, carried(scene, event)];
      glow(context, x, y, radius * 1.7, HEALING, 0.45 * (1 - age));
      context.beginPath();
      for (let cross = 0; cross < 4; cross++) {
        const [left, top] = polar(x, y + age * radius * 0.9, (cross / 4 + scatter(event)) * TURN, radius * 0.75);
        for (const angle of [0, TURN / 4]) ray(context, left, top, angle, -4 * view.pixel, 4 * view.pixel);
      }
      stroke(context, HEALING, view.pixel * 2.4);
    },
  ],
  shield: [
    18,
    (scene, event, age) =>
      ripple(scene, carried(scene, event), event.value > 0 ? 1 - age : age, SHIELD, event.radius * 2.2),
  ],
  absorb: [
    14,
    (scene, event, age) => {
      const here = carried(scene, event);
      disc(scene.context, here.x, here.y, event.radius * 1.36, `${SHIELD}38`);
      sparks(scene, here, age, SHIELD, 6, event.radius * 2.2);
    },
    0.15,
  ],
  clash: [
    22,
    (scene, event, age) => {
      const reach = Math.min(4, 0.6 + event.value * 0.17) * Math.min(1, event.radius);
      glow(scene.context, event.x, event.y, reach, "#ffe9b0");
      ripple(scene, event, age, "#ffffff", reach);
      sparks(scene, event, age, ACCENT, 16, reach * 1.4);
    },
    1,
  ],
  wall: [
    20,
    (scene, event, age) => {
      const { context, tape, view } = scene;
      if (event.source?.kind === "obstacle") return ripple(scene, event, age, "#c9d1e0", event.radius * 1.7, 2);
      const [angle, radius] = [Math.atan2(event.y, event.x), tape.arena.arena_radius];
      const [x, y] = polar(0, 0, angle, radius);
      context.beginPath();
      context.arc(0, 0, radius, angle - (1 + age * 2) / radius, angle + (1 + age * 2) / radius);
      stroke(context, SIDES[event.actor.side], view.pixel * 4);
      sparks(scene, { ...event, x, y }, age, "#dceaff", 6, 1.3);
    },
  ],
  fire: [
    5,
    ({ context, tick }, { actor, radius }) => {
      const weapon = actor.source.weapon;
      if (weapon)
        glow(
          context,
          ...polar(actor.x(tick), actor.y(tick), actor.angle(tick), radius + weapon.length),
          0.8,
          "#ffe9b0",
        );
    },
  ],
  cast: [18, (scene, event, age) => ripple(scene, carried(scene, event), age, ARCANE, event.radius * 1.9, 2)],
  hook: [14, (scene, event, age) => ripple(scene, carried(scene, event), age, ACCENT, event.radius * 1.5, 2)],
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
      const reach = event.radius * (1.5 + eased(age));
      glow(scene.context, x, y, reach * 1.4, ARCANE, 0.6);
      [ARCANE, ACCENT].forEach((colour, place) => {
        star(scene.context, x, y, 3, reach, reach / 2, place * Math.PI + age * 1.5);
        stroke(scene.context, colour, scene.view.pixel * 1.8);
      });
    },
  ],
  spawn: [24, (scene, event, age) => ripple(scene, event, 1 - age, SIDES[event.actor.side], event.radius * 3, 2)],
  death: [
    36,
    (scene, event, age) => {
      const [colour, reach] = [SIDES[event.actor.side], event.radius * 3.4];
      glow(scene.context, event.x, event.y, reach, colour);
      ripple(scene, event, age, colour, reach, 4);
      sparks(scene, event, age, "#ffffff", 14, reach * 1.2);
    },
  ],
};

// Gives a painter of the effects at a moment. `now` runs on past the last tick, so that the final blow plays out.
export function createEffects(tape) {
  // The same thing on the same body many times a second would only be a blur.
  const latest = new Map();
  const events = tape.events.filter(({ tick, kind, actor, source, value }) => {
    if (!(kind in BURSTS) || !actor || value < BURSTS[kind][2]) return false;
    const key = `${kind} ${actor.id} ${source?.id}`;
    return !(tick - latest.get(key) < REPEAT_TICKS) && latest.set(key, tick);
  });
  const eventAfter = (tick) => after(events, tick, (event) => event.tick);

  return (scene, now) => {
    const showing = events
      .slice(eventAfter(now - LONGEST_BURST), eventAfter(now))
      .filter(({ tick, kind }) => now - tick < BURSTS[kind][0]);
    for (const event of showing.slice(scene.crowded ? -MOST_IN_A_CROWD : -MOST_AT_ONCE)) {
      const [ticks, draw] = BURSTS[event.kind];
      const age = (now - event.tick) / ticks;
      scene.context.globalAlpha = Math.min(1, 2 - 2 * age);
      draw(scene, { ...event, radius: scene.sizeOf(event.actor) }, age);
    }
    scene.context.globalAlpha = 1;
  };
}
