// The map editor. Undo covers strokes only; the radius is an ordinary field.
import { ask } from "../ask.js";
import { debounced, keepSharp } from "../dom.js";
import { request } from "../http.js";
import { between, coordinates, fits, fromPlacements, toPlacements, underBrush, wallsInAStart } from "./cells.js";
import { store } from "./inputs.js";
import { mapCanvas } from "./map-canvas.js";
import { numberIn, rangeOf } from "./stepping.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ART_FIELD = /^(id|look|pixel_art|\w+_sprite)$/;

export default function (root) {
  const part = (name) => root.querySelector(`[data-${name}]`);
  const input = root.querySelector("[type=hidden]");
  const radiusInput = input.form.elements.arena_radius;
  const canvas = root.querySelector(".arena");
  const tools = [...root.querySelectorAll("[data-tool]")];
  const picture = mapCanvas(canvas, draw);
  const [past, future] = [[], []];
  let cells = fromPlacements(JSON.parse(input.value));
  let radius = numberIn({ value: radiusInput.defaultValue });
  let tool, cursor, stroke, rival, artTyped;

  const brushAt = (cell) => underBrush(...cell, Number(part("brush").value), part("symmetry").value);
  const outside = () => [...cells.keys()].filter((key) => !fits(...coordinates(key), radius));
  const disputed = () =>
    rival ? [...cells.keys(), ...rival.keys()].filter((key) => cells.get(key) !== rival.get(key)).map(coordinates) : [];

  function moveCursor(cell) {
    cursor = cell;
    part("position").value = cursor ? `(${cursor.join(", ")})` : "";
    picture.drawBrush(cursor ? brushAt(cursor).filter((under) => fits(...under, radius)) : []);
  }

  function draw() {
    picture.drawMap(cells, radius, disputed());
    for (const { dataset, firstElementChild } of tools)
      if (dataset.tool) picture.drawSwatch(firstElementChild, dataset.tool);
    moveCursor(cursor);
    part("undo").disabled = !past.length;
    part("redo").disabled = !future.length;
    const count = outside().length;
    part("outside").hidden = !count;
    part("outside").firstChild.textContent = interpolate(
      gettext("Items outside this radius: %s. Widen it again, or remove them."),
      [count],
    );
  }

  function show(next) {
    cells = next;
    store(input, JSON.stringify(toPlacements(cells)));
    draw();
  }

  function paint(path, item) {
    for (const cell of path.flatMap(brushAt)) {
      if (!item) cells.delete(`${cell}`);
      else if (fits(...cell, radius)) cells.set(`${cell}`, item);
    }
  }

  async function commit(before) {
    if (JSON.stringify([...before]) === JSON.stringify([...cells])) return;
    if (wallsInAStart(cells, radius) && !wallsInAStart(before, radius)) {
      const question = gettext("This walls in a start point, so the tops may never meet.");
      if (!(await ask(question, gettext("Keep it")))) return show(before);
    }
    past.push(before);
    future.length = 0;
    show(cells);
  }

  function change(action) {
    const before = new Map(cells);
    action();
    commit(before);
  }

  function travel(from, to) {
    if (!from.length || stroke) return;
    to.push(cells);
    show(from.pop());
  }

  function pick(button) {
    tool = button.dataset.tool;
    for (const other of tools) other.ariaPressed = other === button;
  }

  function follow(event) {
    const cell = picture.cellAt(event);
    if (!stroke) return moveCursor(cell);
    paint(between(cursor, cell), stroke.item);
    cursor = cell;
    draw();
  }

  // Anywhere on the page but in a box of text, or the browser would undo the last typing, such as the radius.
  function onUndoKey(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches(":read-write")) return;
    event.preventDefault();
    if (document.querySelector("dialog[open]")) return;
    if (key === "y" || event.shiftKey) travel(future, past);
    else travel(past, future);
  }

  function onKey(event) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) moveCursor((cursor ?? [0, 0]).map((at, axis) => at + ARROWS[event.key][axis]));
    else if (cursor && [" ", "delete", "backspace"].includes(key))
      change(() => paint([cursor], key === " " ? tool : ""));
    else if ("1234e".includes(key)) pick(tools["1234e".indexOf(key)]);
    else return;
    event.preventDefault();
  }

  async function followArt() {
    const body = new URLSearchParams(new FormData(input.form));
    const typed = String([...body].filter(([name]) => ART_FIELD.test(name)));
    if (typed === artTyped) return;
    artTyped = typed;
    const response = await request(root.dataset.artUrl, { body });
    const named = response?.ok && (await response.json());
    if (named && typed === artTyped) picture.dress(named);
  }

  picture.dress(JSON.parse(root.dataset.art));
  input.form.addEventListener("edited", debounced(followArt, 150));
  for (const button of tools) button.addEventListener("click", () => pick(button));
  pick(tools[0]);
  if (!input.matches(":disabled")) {
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      stroke = { before: new Map(cells), item: event.button === 2 ? "" : tool };
      cursor = picture.cellAt(event);
      follow(event);
    });
    canvas.addEventListener("keydown", onKey);
    document.addEventListener("keydown", onUndoKey);
  }
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("lostpointercapture", () => {
    const { before } = stroke;
    stroke = null;
    commit(before);
  });
  canvas.addEventListener("pointerleave", () => stroke || moveCursor(null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  part("undo").addEventListener("click", () => travel(past, future));
  part("redo").addEventListener("click", () => travel(future, past));
  part("outside").lastElementChild.addEventListener("click", () =>
    change(() => outside().forEach((key) => cells.delete(key))),
  );
  input.addEventListener("refilled", () => {
    cells = fromPlacements(JSON.parse(input.value));
    // These strokes were made on another map, and going back to one would drop the other person's work.
    past.length = future.length = 0;
    draw();
  });
  input.addEventListener("rivalled", ({ detail: texts }) => {
    rival = texts && fromPlacements(JSON.parse(texts[0]));
    draw();
  });
  for (const name of ["typed", "refilled"]) {
    radiusInput.addEventListener(name, () => {
      const [typed, low, high] = [numberIn(radiusInput), ...rangeOf(radiusInput)];
      if (typed >= low && typed <= high) radius = typed;
      draw();
    });
  }
  return keepSharp(canvas, draw);
}
