// The bars above the arena and the verdict over it.
import { element } from "../dom.js";
import { statusColour } from "./palette.js";
import { amount, clock } from "./tape.js";

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function verdict(tape) {
  if (tape.stopped && tape.truncated)
    return gettext("The recording is full. The fight was stopped later: too much work to simulate.");
  if (tape.stopped) return gettext("Stopped: too much work to simulate");
  if (tape.truncated) return gettext("The recording is full; the fight went on.");
  if (tape.mode === "dummy") return gettext("End of the trial");
  if (tape.mode === "gauntlet")
    return interpolate(
      gettext("Waves cleared: %(cleared)s of %(total)s"),
      { cleared: tape.waves_cleared, total: tape.waves.length },
      true,
    );
  if (tape.winner === null) return gettext("Draw");
  return interpolate(gettext("%(name)s wins"), { name: tape.tops[tape.winner].source.title }, true);
}

function topReading(tape, top, now) {
  const tick = Math.min(now, tape.ticks);
  const hp = top.hp(Math.floor(tick));
  const isDummy = !top.source.layers;
  const taken =
    isDummy &&
    tape
      .eventsBetween(-1, tick)
      .reduce((sum, event) => sum + (event.actor === top && event.kind.startsWith("damage") ? event.value : 0), 0);
  const shield = top.shield(Math.floor(tick));
  // A shield lies after the HP, and squeezes it when the two are more than the bar holds.
  const length = isDummy ? 1 : Math.max(top.hpMaxAt(tick), hp + shield);
  return {
    name: top.source.title,
    figure: isDummy ? amount(-taken) : amount(hp),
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
  const name = `${wave + 1}/${tape.waves.length} ${tape.waves[wave]?.title ?? ""}`;
  return { name, figure: `×${enemies.length}`, shield: "", ...bars, mana: null, statuses: [] };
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
    const tick = Math.min(now, tape.ticks);
    sides.forEach((show, side) =>
      show(tape.tops[side] ? topReading(tape, tape.tops[side], now) : waveReading(tape, tick)),
    );
    setText(time, clock(Math.floor(tick), 2));
    banner.hidden = now < tape.ticks;
    banner.dataset.winner = tape.mode === "duel" && !tape.truncated ? (tape.winner ?? "") : "";
    setText(banner, banner.hidden ? "" : verdict(tape));
  };
}
