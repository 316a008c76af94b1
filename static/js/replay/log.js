// The event log. Only a window of it is in the page, since a gauntlet can hold tens of thousands of events.
import { element } from "../dom.js";
import { after, amount, clock, factor } from "./tape.js";

const WINDOW = 200;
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
function isTold({ kind, source, value }) {
  return kind in SENTENCES && !(kind === "hook" && source?.kind === "trait") && !(kind === "heal" && !value);
}

function row(tape, event) {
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
  return element(
    "li",
    {},
    element(
      "button",
      { type: "button", "data-tick": event.tick, "data-kind": event.kind },
      element("time", { class: ["side-a", "side-b"][event.actor?.side] }, clock(event.tick, 2)),
      interpolate(SENTENCES[event.kind](event), words, true),
    ),
  );
}

export function createLog(list, seek) {
  let [shownTape, events, rows, start, current] = [null, [], [], 0, null];

  function showFrom(place) {
    start = Math.max(0, Math.min(place, events.length - WINDOW));
    rows = events.slice(start, start + WINDOW).map((event) => row(shownTape, event));
    const turn = (text, step) =>
      element("li", {}, element("button", { type: "button", class: "muted", "data-turn": step }, text));
    list.replaceChildren(
      ...(start ? [turn(gettext("Earlier events"), -WINDOW)] : []),
      ...rows,
      ...(start + WINDOW < events.length ? [turn(gettext("Later events"), WINDOW)] : []),
    );
  }

  list.addEventListener("click", ({ target }) => {
    const { tick, turn } = target.closest("button")?.dataset ?? {};
    if (tick) seek(Number(tick));
    if (!turn) return;
    showFrom(start + Number(turn));
    list.scrollTop = turn > 0 ? 0 : list.scrollHeight;
  });

  return (tape, tick) => {
    if (list.hidden) return;
    if (tape !== shownTape) {
      [shownTape, current, events] = [tape, null, tape.events.filter(isTold)];
      showFrom(0);
    }
    const latest = after(events, tick, (event) => event.tick) - 1;
    if (latest === current) return;
    current = latest;
    if (Math.max(0, latest) < start || latest >= start + WINDOW) showFrom(latest - WINDOW / 4);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = rows[latest - start];
    item?.setAttribute("aria-current", "true");
    // Following along would move a row from under the pointer.
    if (!list.matches(":hover")) list.scrollTop = item ? item.offsetTop - list.clientHeight / 2 : 0;
  };
}
