// What each item adds against its points or its price, with as many outliers named as there is room for.
import { element } from "../dom.js";

const MOST_NAMED = 20;
const DOT = 5;

// Round ticks that cover the values and 0, and a function from a value to its share of the axis.
function axis(values, count) {
  const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
  const rough = Math.max(1, (high - low) / count);
  const step = [1, 2, 5, 10].map((one) => one * 10 ** Math.floor(Math.log10(rough))).find((one) => one >= rough);
  const ticks = [];
  for (let tick = Math.ceil(low / step) * step; tick <= high; tick += step) ticks.push(tick);
  const margin = (high - low) * 0.05;
  return { ticks, share: (value) => (value - low + margin) / (high - low + 2 * margin) };
}

function placed(made, left, top) {
  Object.assign(made.style, { left: `${left}px`, top: `${top}px` });
  return made;
}

const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

// A name keeps further from other columns' dots than from its own, so that it is clear whose it is.
function spaceOf(other, dot) {
  const reach = other.x === dot.x ? DOT : 4 * DOT;
  return { x: other.x - reach, y: other.y - DOT, w: 2 * reach, h: 2 * DOT };
}

// Beside its dot, on the first side that is free. With none it is left out.
function name(plot, dot, dots, names) {
  const taken = [...names, ...dots.map((other) => spaceOf(other, dot))];
  const label = element("a", { class: `name ${dot.outlier ?? ""}`, href: dot.url, tabindex: -1 }, dot.name);
  plot.append(label);
  const [w, h, gap] = [label.offsetWidth, label.offsetHeight, DOT + 2];
  const sides = [
    [gap, -h / 2],
    [-w - gap, -h / 2],
    ...[-w / 2, 0, -w].flatMap((x) => [-h - gap, gap].map((y) => [x, y])),
  ];
  const fits = ({ x, y }) => x >= 0 && y >= 0 && x + w <= plot.clientWidth && y + h <= plot.clientHeight;
  const box = sides
    .map(([x, y]) => ({ x: dot.x + x, y: dot.y + y, w, h }))
    .find((one) => fits(one) && !taken.some((other) => overlap(one, other)));
  if (!box) return label.remove();
  names.push(box);
  placed(label, box.x, box.y);
}

function draw(chart, items, resource, title) {
  const plot = element("div", { class: "plot" });
  chart.replaceChildren(
    element("span", { class: "up" }, `↑ ${chart.dataset.up}`),
    plot,
    element("span", { class: "across" }, `${title} →`),
  );
  const shown = items.filter((item) => !resource || !item.price || item.price_resource === resource);
  const cost = (item) => (resource ? item.price : item.point_cost);
  const across = axis(shown.map(cost), plot.clientWidth / 70);
  const up = axis(
    shown.map((item) => item.adds),
    plot.clientHeight / 45,
  );
  const x = (value) => across.share(value) * plot.clientWidth;
  const y = (value) => (1 - up.share(value)) * plot.clientHeight;
  for (const tick of across.ticks) plot.append(placed(element("i", { class: "x", "data-tick": tick }), x(tick), 0));
  for (const tick of up.ticks) plot.append(placed(element("i", { class: "y", "data-tick": tick }), 0, y(tick)));

  const dots = shown.map((item) => ({ ...item, x: x(cost(item)), y: y(item.adds) }));
  for (const dot of dots.toReversed()) {
    const hint = `${dot.name}\n${title}: ${cost(dot)}\n${chart.dataset.up}: ${dot.adds.toFixed(1)}`;
    const mark = element("a", { class: `dot ${dot.outlier ?? ""}`, href: dot.url, title: hint, tabindex: -1 });
    plot.append(placed(mark, dot.x, dot.y));
  }
  // The items come with the furthest from their suggested cost first. A price has none, so there the diagonal serves.
  const distance = (dot) => Math.abs(across.share(cost(dot)) - up.share(dot.adds));
  const outliers = resource
    ? dots.filter((dot) => dot.price).sort((a, b) => distance(b) - distance(a))
    : dots.filter((dot) => dot.outlier);
  const names = [];
  for (const dot of outliers) if (names.length < MOST_NAMED) name(plot, dot, dots, names);
}

export default async function (host) {
  const [items, chart] = [JSON.parse(host.dataset.dots), host.querySelector(".meta-chart")];
  const tabs = [...host.querySelectorAll("[role=tab]")];
  function redraw() {
    const tab = tabs.find((one) => one.getAttribute("aria-selected") === "true");
    draw(chart, items, tab.value, tab.textContent.trim());
  }
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      for (const one of tabs) one.setAttribute("aria-selected", one === tab);
      redraw();
    });
  }
  await document.fonts.ready; // Names are measured.
  const observer = new ResizeObserver(redraw);
  observer.observe(chart);
  return () => observer.disconnect();
}
