// The event log. Only a window of it is in the page, since a gauntlet can hold tens of thousands of events.
import { element } from "../dom.js";
import { isTold, sentence } from "./sentences.js";
import { TICKS_PER_SECOND, after, clock } from "./tape.js";

const WINDOW = 200;
// Laying rows out costs more than drawing the arena. So while the fight plays, the log follows it only now and then,
// and not at all while it is too fast to read.
const FOLLOW_EVERY_MS = 100;
const MOST_LINES_A_SECOND = 40;
const LINES_AHEAD = 24;

// Events of one tick that would read the same are one line, with the number of `times`.
function linesOf({ events }) {
  const lines = [];
  for (const event of events.filter(isTold)) {
    const last = lines.at(-1);
    const isAlike =
      ["tick", "kind", "source", "value"].every((key) => last?.[key] === event[key]) &&
      ["actor", "other"].every((key) => last[key]?.source === event[key]?.source);
    if (isAlike) last.times++;
    else lines.push({ ...event, times: 1 });
  }
  return lines;
}

function row(tape, line) {
  return element(
    "li",
    {},
    element(
      "button",
      { type: "button", "data-tick": line.tick, "data-kind": line.kind },
      element("time", { class: ["side-a", "side-b"][line.actor?.side] }, clock(line.tick, 2)),
      sentence(tape, line),
      line.times > 1 && element("span", { class: "badge" }, `${line.times}×`),
    ),
  );
}

export function createLog(list, seek) {
  let [shownTape, lines, rows, start, current, followedAt] = [null, [], [], 0, null, 0];
  const lineAt = (tick) => after(lines, tick, (line) => line.tick) - 1;

  function turner(text, step) {
    const click = () => {
      showFrom(start + step);
      list.scrollTop = step > 0 ? 0 : list.scrollHeight;
    };
    return element("li", {}, element("button", { type: "button", class: "muted", click }, text));
  }

  const [earlier, later] = [turner(gettext("Earlier events"), -WINDOW), turner(gettext("Later events"), WINDOW)];
  const resting = element(
    "li",
    { class: "player-resting", hidden: true },
    gettext("Too fast to follow. Pause to read."),
  );

  // A window that only slides on keeps the rows that it can.
  function showFrom(place) {
    const from = Math.max(0, Math.min(place, lines.length - WINDOW));
    for (const gone of rows.splice(0, from < start ? WINDOW : from - start)) gone.remove();
    const added = lines.slice(from + rows.length, from + WINDOW).map((line) => row(shownTape, line));
    later.before(...added);
    rows.push(...added);
    start = from;
    [earlier.hidden, later.hidden] = [start === 0, start + WINDOW >= lines.length];
  }

  list.addEventListener("click", ({ target }) => {
    const tick = target.closest("button")?.dataset.tick;
    if (tick) seek(Number(tick));
  });

  return (tape, tick, playing) => {
    if (list.hidden) return;
    if (tape !== shownTape) {
      [shownTape, current, lines, rows] = [tape, null, linesOf(tape), []];
      list.replaceChildren(resting, earlier, later);
      showFrom(0);
    }
    const latest = lineAt(tick);
    // Judged over whole stretches of time, so that the notice does not flicker.
    const second = Math.floor(tick / TICKS_PER_SECOND);
    const passing = lineAt((second + 2) * TICKS_PER_SECOND) - lineAt((second - 1) * TICKS_PER_SECOND);
    const isTooFast = playing && passing / 3 > MOST_LINES_A_SECOND;
    resting.toggleAttribute("hidden", !isTooFast);
    if (latest === current || isTooFast || (playing && performance.now() - followedAt < FOLLOW_EVERY_MS)) return;
    [current, followedAt] = [latest, performance.now()];
    // Following along would move a row from under the pointer.
    const isPointedAt = list.matches(":hover");
    if (Math.max(0, latest) < start || latest >= start + WINDOW) showFrom(latest - WINDOW / 4);
    else if (!isPointedAt && latest + LINES_AHEAD > start + WINDOW) showFrom(latest + LINES_AHEAD - WINDOW);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = rows[latest - start];
    item?.setAttribute("aria-current", "true");
    if (!isPointedAt) list.scrollTop = item ? item.offsetTop - list.clientHeight / 2 : 0;
  };
}
