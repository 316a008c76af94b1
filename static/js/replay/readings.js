// What the bars and the verdict say, on the page and in a video.
import { amount } from "./tape.js";

// The waves of the endless run have a strength, and the gauntlet's own have none.
const gauntletLength = (tape) => tape.waves.filter(({ strength }) => !strength).length;

function wavesVerdict(tape) {
  const [cleared, total] = [tape.waves_cleared, gauntletLength(tape)];
  const text =
    cleared > total
      ? gettext("Waves cleared: all %(total)s, and %(endless)s of the endless run")
      : gettext("Waves cleared: %(cleared)s of %(total)s");
  return interpolate(text, { cleared, total, endless: cleared - total }, true);
}

function verdictText(tape) {
  if (tape.stopped && tape.truncated)
    return gettext("The recording is full. The fight was stopped later: too much work to simulate.");
  if (tape.stopped) return gettext("Stopped: too much work to simulate");
  if (tape.truncated) return gettext("The recording is full; the fight went on.");
  if (tape.mode === "dummy") return gettext("End of the trial");
  if (tape.mode === "gauntlet") return wavesVerdict(tape);
  if (tape.winner === null) return gettext("Draw");
  return interpolate(gettext("%(name)s wins"), { name: tape.tops[tape.winner].source.title }, true);
}

// `side` is the winner of a duel that is seen to its end, or else null.
export function verdictOf(tape) {
  return { text: verdictText(tape), side: tape.mode === "duel" && !tape.truncated ? tape.winner : null };
}

function topReading(tape, top, now) {
  const tick = Math.min(now, tape.ticks);
  const hp = top.hp(Math.floor(tick));
  const isDummy = !top.source.layers;
  const shield = top.shield(Math.floor(tick));
  // A shield lies after the HP, and squeezes it when the two are more than the bar holds.
  const length = isDummy ? 1 : Math.max(top.hpMaxAt(tick), hp + shield);
  return {
    name: top.source.title,
    figure: isDummy ? amount(-tape.damageTaken(top, tick)) : amount(hp),
    shield: shield > 0 ? `+${amount(shield)}` : "",
    share: hp / length,
    shielded: (hp + shield) / length,
    lately: Math.min(1, top.hp(now - 24) / length),
    mana: top.source.mana_max ? top.mana(tick) / top.source.mana_max : null,
    statuses: tape.statusesOf(top, tick),
  };
}

function waveReading(tape, tick) {
  const wave = tape.waveStarts.findLast((event) => event.tick <= tick)?.detail ?? 0;
  const enemies = tape.actorsAt(tick).filter(({ type }) => type === "enemy");
  const [hp, shield, most] = ["hp", "shield", "hpMaxAt"].map((curve) =>
    enemies.reduce((sum, enemy) => sum + enemy[curve](tick), 0),
  );
  const length = Math.max(most, hp + shield) || 1;
  const bars = { share: hp / length, shielded: (hp + shield) / length, lately: 0 };
  const { title = "", strength } = tape.waves[wave] ?? {};
  const name = strength
    ? `${wave + 1}/∞ +${amount(Math.round(100 * (strength - 1)))}% ${title}`
    : `${wave + 1}/${gauntletLength(tape)} ${title}`;
  return { name, figure: `×${enemies.length}`, shield: "", ...bars, mana: null, statuses: [] };
}

export function readingsAt(tape, now) {
  return [0, 1].map((side) =>
    tape.tops[side] ? topReading(tape, tape.tops[side], now) : waveReading(tape, Math.min(now, tape.ticks)),
  );
}
