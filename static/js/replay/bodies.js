// Tops, enemies and summons.
import { TURN, disc, polar, radial, ring, star, stroke } from "../arena/shapes.js";
import { ITEM_COLOURS } from "../arena/floor.js";
import { ACCENT, SHIELD, SIDES, actorColour } from "./palette.js";
import { frameAt, glow, stamp } from "./pictures.js";
import { SLOW, STUN, drawStatuses } from "./statuses.js";
import { STATE } from "./tape.js";

const TRAIL_TICKS = 26;
const JUST_HIT = { ticks: 30, share: 0.02 };

function drawTrail({ context, tick }, top) {
  const colour = top.state(Math.floor(tick)) & STATE.boosted ? ITEM_COLOURS.SpeedBoost : SIDES[top.side];
  context.lineCap = context.lineJoin = "round";
  // Strokes of falling length and rising width overlap into a tail that tapers and fades.
  for (let layer = 1; layer <= 5; layer++) {
    context.beginPath();
    for (let back = 0; back <= TRAIL_TICKS * (1.2 - layer / 5); back++)
      context.lineTo(top.x(tick - back), top.y(tick - back));
    stroke(context, `${colour}12`, top.radiusAt(tick) * (0.25 + layer * 0.28));
  }
  context.lineCap = "butt";
}

// Drawn before any body, so that one top's light never tints another's sprite.
export function drawUnderTop(scene, top) {
  const { context, tick } = scene;
  const [x, y, radius] = [top.x(tick), top.y(tick), top.radiusAt(tick)];
  const isEmpowered = top.state(Math.floor(tick)) & STATE.empowered;
  drawTrail(scene, top);
  disc(context, x + radius * 0.12, y - radius * 0.18, radius * 1.18, "#00000055");
  if (top.source.layers)
    glow(
      context,
      x,
      y,
      radius * (isEmpowered ? 2.8 : 2.1),
      isEmpowered ? ITEM_COLOURS.DamageBoost : SIDES[top.side],
      0.75,
    );
}

function drawWeapon({ context, pictures, tick }, body, x, y, radius) {
  const weapon = body.source.weapon;
  if (!weapon) return;
  const [angle, root] = [body.angle(tick), radius * weapon.root];
  const swept = Math.min(1.3, (angle - body.angle(tick - 1)) * 4);
  if (weapon.reach !== null && swept > 0.05) {
    for (const share of [1, 0.6, 0.3]) {
      context.beginPath();
      context.arc(x, y, root + weapon.length / 2, angle - swept * share, angle);
      stroke(context, `${SIDES[body.side]}1a`, weapon.length);
    }
  }
  stamp(
    context,
    frameAt(pictures[weapon.picture], tick - body.born),
    ...polar(x, y, angle, root + weapon.length / 2),
    angle,
    weapon.length,
    weapon.thickness,
  );
}

function drawDummy({ context }, x, y, radius) {
  ["#d9c7a0", "#b8483e", "#d9c7a0", "#b8483e"].forEach((paint, place) =>
    disc(context, x, y, radius * (1 - place * 0.26), paint),
  );
}

function drawTop(scene, top, x, y, radius) {
  const { context, pictures, tick, view } = scene;
  const colour = SIDES[top.side];
  if (!top.source.layers) return drawDummy(scene, x, y, radius);

  // A top that is running out of spin wobbles, and one that has run out lies still and dark.
  const share = top.hp(tick) / top.hpMaxAt(tick);
  const lean = Math.max(0, 0.3 - share) * radius * 0.5;
  const spin = top.angle(tick) * 0.5 + tick * 0.06;
  top.source.layers.forEach(({ part, diameter }, height) => {
    if (part === "wheel") drawWeapon(scene, top, x, y, radius);
    const side = 2 * radius * diameter;
    stamp(
      context,
      frameAt(pictures[top.source.parts[part]], tick),
      ...polar(x, y, tick * 0.35, lean * (height + 1) * 0.4),
      part === "wheel" ? spin : spin * 0.6,
      side,
      side,
    );
  });
  if (share <= 0) return disc(context, x, y, radius * 1.16, "#0b0e13a8");
  for (const half of [0, Math.PI]) {
    context.beginPath();
    context.arc(x, y, radius * 1.18, tick * 0.3 + half, tick * 0.3 + half + 2.1);
    stroke(context, colour, view.pixel * 1.8);
  }
}

function heading(body, tick) {
  const [from, to] = [Math.max(body.born, tick - 8), tick + 8];
  return Math.atan2(body.y(to) - body.y(from), body.x(to) - body.x(from));
}

function drawEnemy(scene, enemy, x, y, radius) {
  const { context, pictures, tick, view } = scene;
  if (enemy.isBoss) {
    glow(context, x, y, radius * 2.2, "#ff4d4d", 0.6);
    star(context, x, y, 10, radius * 1.45, radius * 1.2, tick / 60);
    stroke(context, `${ACCENT}b0`, view.pixel * 1.3);
  }
  if (enemy.isBoss || !scene.crowded) disc(context, x, y, radius * 1.15, `${SIDES[1]}60`);
  drawWeapon(scene, enemy, x, y, radius);
  stamp(context, frameAt(pictures[enemy.source.picture], tick - enemy.born), x, y, heading(enemy, tick), 2.2 * radius);
}

function drawSummon({ context, pictures, tick, view }, summon, x, y, radius) {
  glow(context, x, y, radius * 2.4, actorColour(summon), 0.6);
  star(context, x, y, 3, radius * 1.3, radius * 1.3, tick / 30);
  context.fillStyle = "#0b0e13c0";
  context.fill();
  stroke(context, SIDES[summon.side], view.pixel * 1.5);
  stamp(context, frameAt(pictures[summon.source.picture], tick - summon.born), x, y, 0, 2 * radius);
}

function drawHealth({ context, tick, view }, body, x, y, radius) {
  const [hp, shield, most] = [body.hp(tick), body.shield(tick), body.hpMaxAt(tick)];
  if (hp > 0.999 * most && !shield) return;
  const [left, above, height] = [x - radius, y + radius * 1.2 + view.pixel * 2, view.pixel * 2.5];
  const perPoint = (2 * radius) / Math.max(most, hp + shield);
  context.fillStyle = "#000000b0";
  context.fillRect(left, above, 2 * radius, height);
  context.fillStyle = SIDES[body.side];
  context.fillRect(left, above, hp * perPoint, height);
  if (!shield) return;
  context.fillStyle = SHIELD;
  context.fillRect(left + hp * perPoint, above, shield * perPoint, height);
}

// A bubble whose skin is thicker the more it holds.
function drawShield({ context, tick, view }, body, x, y, radius) {
  const shield = body.shield(Math.floor(tick));
  if (shield <= 0) return;
  const [reach, strength] = [radius * 1.36, Math.min(1, (4 * shield) / body.hpMaxAt(tick))];
  disc(context, x, y, reach, `${SHIELD}24`);
  stroke(context, `${SHIELD}c0`, view.pixel * (1 + 1.6 * strength));
  context.beginPath();
  context.arc(x, y, reach * 0.84, TURN * 0.3, TURN * 0.44);
  stroke(context, "#ffffffa0", reach * 0.07);
}

function wasJustHit(body, tick) {
  const lost = (curve) => curve(tick - JUST_HIT.ticks) - curve(tick);
  return lost(body.hp) + lost(body.shield) > JUST_HIT.share * body.hp_max;
}

const PAINTERS = { top: drawTop, enemy: drawEnemy, summon: drawSummon };

export function drawBody(scene, body) {
  const { tape, tick } = scene;
  const [x, y, state] = [body.x(tick), body.y(tick), body.state(Math.floor(tick))];
  const radius = scene.sizeOf(body) * (body.type === "top" ? 1 : Math.min(1, 0.4 + (tick - body.born) / 12));
  PAINTERS[body.type](scene, body, x, y, radius);
  // In a crowd, a lesser body shows how it is doing only when it has just been hit.
  if (scene.crowded && !body.isLeading && !wasJustHit(body, tick)) return;
  drawShield(scene, body, x, y, radius);
  if (body.type !== "top") drawHealth(scene, body, x, y, radius);
  // A weapon's stun or slow is no status, but should look like one.
  const statuses = tape.statusesOf(body, tick);
  const control = state & STATE.stunned ? STUN : state & STATE.slowed && !statuses.length ? SLOW : null;
  if (control && !statuses.some(({ index }) => index === control.index)) statuses.push(control);
  drawStatuses(scene, x, y, radius, statuses);
}

export function drawHitbox({ context, tick, view }, actor) {
  const [x, y, weapon] = [actor.x(tick), actor.y(tick), actor.type !== "shot" && actor.source.weapon];
  ring(context, x, y, actor.radiusAt(tick), "#6dff9e", view.pixel * 1.2);
  if (!weapon || weapon.reach === null) return;
  const [angle, reach] = [actor.angle(tick), actor.radiusAt(tick) + weapon.reach];
  context.beginPath();
  context.moveTo(x, y);
  context.arc(x, y, reach, angle - Math.min(weapon.arc, TURN) / 2, angle + Math.min(weapon.arc, TURN) / 2);
  context.closePath();
  context.fillStyle = radial(context, x, y, 0, reach, "#ffe25a08", "#ffe25a38");
  context.fill();
  stroke(context, "#ffe25a", view.pixel);
}
