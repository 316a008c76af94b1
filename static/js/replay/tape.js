// Reads a replay document (docs/replays.md): who is where at any moment, and what happened when.
import { localDigits } from "../digits.js";

export const FORMAT_VERSION = 1;
export const TICKS_PER_SECOND = 60;
export const STATE = { stunned: 1, slowed: 2, boosted: 4, empowered: 8 };
// Among more actors than this, the lesser ones lose their trimmings, which would only hide them and cost frames.
export const CROWD = 80;
const UNITS = {
  x: 100,
  y: 100,
  angle: 100,
  hp: 100,
  shield: 100,
  radius_change: 100,
  hp_max_change: 100,
  mana: 10,
  state: 1,
  statuses: 1,
};
const LAYERS = ["zone", "enemy", "summon", "top", "shot"];
const FIRST_BOSS_TYPE = 4;

// The first place in a rising list whose value is greater than the one sought.
export function after(list, sought, valueOf = (item) => item) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueOf(list[middle]) <= sought) low = middle + 1;
    else high = middle;
  }
  return low;
}

function curve(steps = [0, 0], unit) {
  const [ticks, values] = [[], []];
  for (let place = 0, tick = 0, value = 0; place < steps.length; place += 2) {
    ticks.push((tick += steps[place]));
    values.push((value += steps[place + 1]) / unit);
  }
  const at = (tick) => {
    const next = after(ticks, tick);
    if (next === 0 || next === ticks.length) return values[Math.max(0, next - 1)];
    return (
      values[next - 1] +
      ((values[next] - values[next - 1]) * (tick - ticks[next - 1])) / (ticks[next] - ticks[next - 1])
    );
  };
  return Object.assign(at, { first: ticks[0], last: ticks.at(-1) });
}

function readActor(actor, sources) {
  const curves = Object.fromEntries(Object.entries(UNITS).map(([name, unit]) => [name, curve(actor[name], unit)]));
  const source = sources[actor.source];
  const isBoss = source.enemy_type >= FIRST_BOSS_TYPE;
  return {
    ...actor,
    ...curves,
    source,
    side: source.side,
    born: curves.x.first,
    gone: curves.x.last + 1,
    isBoss,
    isLeading: isBoss || actor.type === "top",
    radiusAt: (tick) => actor.radius + curves.radius_change(tick),
    hpMaxAt: (tick) => actor.hp_max + curves.hp_max_change(tick) || 1,
  };
}

export function readTape(replay) {
  const actors = replay.actors.map((actor) => readActor(actor, replay.sources));
  const byId = new Map(actors.map((actor) => [actor.id, actor]));
  const events = replay.events.map(([tick, kind, actor, source, value, detail, x, y]) => ({
    tick,
    kind,
    actor: byId.get(actor),
    source: replay.sources[source],
    value,
    detail,
    // The other body of a clash, or the first that a trait acts on.
    other: kind === "clash" || kind === "trait" ? byId.get(detail) : undefined,
    x: x / UNITS.x,
    y: y / UNITS.y,
  }));

  // Listed by the second, so that a frame's cost does not grow with the length of the fight.
  const bySecond = Array.from({ length: Math.floor(replay.ticks / TICKS_PER_SECOND) + 1 }, () => []);
  for (const actor of actors.sort((one, other) => LAYERS.indexOf(one.type) - LAYERS.indexOf(other.type))) {
    const last = Math.min(bySecond.length - 1, actor.gone / TICKS_PER_SECOND);
    for (let second = Math.floor(actor.born / TICKS_PER_SECOND); second <= last; second++) bySecond[second].push(actor);
  }
  const statuses = [
    ...new Map(replay.sources.filter(({ kind }) => kind === "status").map((status) => [status.index, status])).values(),
  ];
  const eventAfter = (tick) => after(events, tick, (event) => event.tick);

  return {
    ...replay,
    events,
    waveStarts: events.filter(({ kind }) => kind === "wave"),
    tops: actors.filter(({ type }) => type === "top").sort((one, other) => one.side - other.side),
    // From the floor upwards.
    actorsAt: (tick) =>
      bySecond[Math.floor(tick / TICKS_PER_SECOND)].filter(({ born, gone }) => born <= tick && tick < gone),
    eventsBetween: (from, to) => events.slice(eventAfter(from), eventAfter(to)),
    damageTaken: (actor, tick) =>
      events
        .slice(0, eventAfter(tick))
        .reduce((sum, event) => sum + (event.actor === actor && event.kind.startsWith("damage") ? event.value : 0), 0),
    statusesOf(actor, tick) {
      const mask = Math.round(actor.statuses(Math.floor(tick)));
      return mask ? statuses.filter(({ index }) => (mask >>> index) & 1) : [];
    },
  };
}

export function clock(tick, digits = 1) {
  return `${localDigits((tick / TICKS_PER_SECOND).toFixed(digits))} s`;
}

export function factor(value) {
  return `×${localDigits(Number(value.toFixed(2)))}`;
}

export function amount(value) {
  const size = Math.abs(value);
  return localDigits(Number(value.toFixed(size < 0.1 ? 2 : size < 100 ? 1 : 0)));
}
