// Events in words.
import { amount, factor } from "./tape.js";

// Wall bounces, shots and casts are told by the damage and the spells that follow from them.
const SENTENCES = {
  damage: () => gettext("%(actor)s takes %(value)s from %(source)s"),
  damage_over_time: () => gettext("%(actor)s takes %(value)s from %(source)s"),
  action: () => gettext("%(actor)s casts %(source)s"),
  skip: () => gettext("%(actor)s skips a cast that costs %(value)s mana"),
  gate: ({ value }) => (value ? gettext("%(source)s opens") : gettext("%(source)s stays shut")),
  release: () => gettext("%(source)s releases its payload"),
  hook: () => gettext("%(source)s fires a hook"),
  trait: ({ source, actor, other }) =>
    source.effect === "amplify"
      ? gettext("%(actor)s sets off %(source)s: damage %(factor)s")
      : other && other !== actor
        ? gettext("%(actor)s sets off %(source)s on %(other)s")
        : gettext("%(actor)s sets off %(source)s"),
  heal: () => gettext("%(actor)s heals %(value)s from %(source)s"),
  shield: ({ value }) =>
    value > 0
      ? gettext("%(actor)s gains %(value)s shield from %(source)s")
      : gettext("%(actor)s loses %(value)s shield to %(source)s"),
  absorb: () => gettext("The shield of %(actor)s takes %(value)s from %(source)s"),
  resonance: () => gettext("%(actor)s resonates: %(source)s"),
  status: () => gettext("%(actor)s gets %(source)s ×%(value)s"),
  spawn: () => gettext("%(source)s enters"),
  death: () => gettext("%(source)s is out"),
  wave: () => gettext("Wave: %(source)s"),
  budget: () => gettext("%(source)s meets a budget"),
};

// A trait's free cast is told by the trait, and healing that rounds to nothing is not worth a line.
export function isTold({ kind, source, value }) {
  return kind in SENTENCES && !(kind === "hook" && source?.kind === "trait") && !(kind === "heal" && !value);
}

export function sentence(tape, event) {
  const source = event.kind === "wave" ? tape.waves[event.detail] : event.source;
  const cause =
    source?.kind === "build" && ["damage", "absorb"].includes(event.kind) ? gettext("a clash") : source?.title;
  const words = {
    actor: event.actor?.source.title ?? "",
    other: event.other?.source.title,
    source: cause ?? "",
    value: amount(Math.abs(event.value)),
    factor: factor(event.value),
  };
  return interpolate(SENTENCES[event.kind](event), words, true);
}
