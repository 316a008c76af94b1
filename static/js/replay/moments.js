// The moments that decided a fight, the weightiest first. Each has a `tick`, a `symbol`, a `side` and a `name`.
import { sentence } from "./sentences.js";

// Shares of HP.
const [CLEAR_LEAD, LOW] = [0.05, 0.25];
// A trait is worth a mark if it waits for its moment, and then fires no more often than this.
const RARELY = 2;
const OPENING_TICKS = 30;

const shareOf = (top, tick) => top.hp(tick) / top.hpMaxAt(tick);

function told(tape, event, symbol, name = sentence(tape, event)) {
  return { tick: event.tick, symbol, side: event.actor?.side, name };
}

function ofTop(top, tick, symbol, words) {
  return { tick, symbol, side: top.side, name: interpolate(words, { name: top.source.title }, true) };
}

// The winner's last step out from behind, if it ever was clearly behind.
function comeback({ mode, tops, ticks, winner, truncated }) {
  if (mode !== "duel" || winner === null || truncated) return [];
  const lead = (tick) => shareOf(tops[winner], tick) - shareOf(tops[1 - winner], tick);
  let turn;
  for (let tick = ticks; tick >= 0; tick--) {
    if (lead(tick) <= 0) turn ??= Math.min(tick + 1, ticks);
    if (lead(tick) < -CLEAR_LEAD)
      return [ofTop(tops[winner], turn, "lead", gettext("%(name)s takes the lead for good"))];
  }
  return [];
}

function biggestHit(tape) {
  const hits = tape.events.filter(({ kind, actor }) => kind === "damage" && actor?.type === "top");
  if (!hits.length) return [];
  const hit = hits.reduce((biggest, event) => (event.value > biggest.value ? event : biggest));
  return [told(tape, hit, "hit", interpolate(gettext("Biggest hit: %(what)s"), { what: sentence(tape, hit) }, true))];
}

function rareTraits(tape) {
  const firings = new Map();
  for (const event of tape.events.filter(({ kind, actor }) => kind === "trait" && actor?.isLeading)) {
    const key = `${event.actor.id} ${event.source.id}`;
    if (!firings.has(key)) firings.set(key, []);
    firings.get(key).push(event);
  }
  return [...firings.values()]
    .filter((all) => all.length <= RARELY && all[0].tick > all[0].actor.born + OPENING_TICKS)
    .map(([first]) => told(tape, first, "trait"));
}

function nearlyOut({ tops, ticks }) {
  return tops.flatMap((top) => {
    for (let tick = 0; tick < ticks; tick++)
      if (shareOf(top, tick) < LOW) return [ofTop(top, tick, "low", gettext("%(name)s is down to a quarter"))];
    return [];
  });
}

export function momentsOf(tape) {
  const deaths = tape.events.filter(({ kind, actor }) => kind === "death" && actor?.isLeading);
  return [
    ...deaths.reverse().map((event) => told(tape, event, "out")),
    ...comeback(tape),
    ...rareTraits(tape),
    ...biggestHit(tape),
    ...tape.waveStarts.map((event) => told(tape, event, "wave")),
    ...nearlyOut(tape),
  ];
}

const CAPTION_TICKS = 100;

// The name of the moment that has just passed. The verdict speaks for the end.
export function captionAt(tape, moments, now) {
  const passed = moments.filter(({ tick }) => tick <= now && now < Math.min(tape.ticks, tick + CAPTION_TICKS));
  return passed.sort((one, other) => other.tick - one.tick)[0]?.name ?? "";
}
