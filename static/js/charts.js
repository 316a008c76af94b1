// uPlot in the site's theme. Pages that draw a chart link css/charts.css.
import uPlot from "../vendor/uplot/uPlot.esm.js";
import { localDigits } from "./digits.js";
import { colour, element } from "./dom.js";

// Linked from here, so that no page can draw a chart without it.
const styles = new URL("../vendor/uplot/uPlot.min.css", import.meta.url);
await new Promise((done) =>
  document.head.append(element("link", { rel: "stylesheet", href: styles, load: done, error: done })),
);

const brief = (value) => localDigits(Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 6)));

function axis({ unit = "", format = (value) => `${brief(value)}${unit}`, label, whole }, size) {
  const line = { stroke: colour("line"), width: 1 };
  const font = `11px ${colour("sans")}`;
  return {
    format,
    options: {
      size,
      label,
      font,
      labelFont: font,
      labelSize: 16,
      gap: 3,
      stroke: colour("muted"),
      grid: line,
      ticks: { show: false },
      values: (_plot, ticks) => ticks.map(format),
      ...(whole && { incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20000] }),
    },
  };
}

function line({ label, tone = "accent", dashed, filled, points = false, stepped }) {
  const paint = colour(tone);
  return {
    label,
    stroke: paint,
    width: dashed ? 1.25 : 2,
    dash: dashed ? [5, 5] : undefined,
    fill: filled ? `${paint}22` : undefined,
    points: { show: points, size: 6, fill: paint },
    paths: stepped ? uPlot.paths.stepped({ align: 1 }) : undefined,
  };
}

// Each series is a line, followed by the two unseen edges of its band when it has one.
function columns({ x, series }) {
  return [x.values, ...series.flatMap(({ values, low, high }) => (low ? [values, high, low] : [values]))];
}

function build(host, chart) {
  const [across, up] = [axis(chart.x, 24), axis(chart.y ?? {}, 44)];
  const [series, bands, readouts] = [[{}], [], []];
  const place = element("span", { class: "muted" });
  const legend = element("div", { class: "chart-legend" });
  for (const one of chart.series) {
    const [swatch, value] = [element("i", { class: one.dashed ? "dashed" : null }), element("b")];
    swatch.style.color = colour(one.tone ?? "accent");
    if (one.label) legend.append(element("span", {}, swatch, one.label, value));
    readouts.push([series.length, value]);
    series.push(line(one));
    if (one.low) {
      bands.push({ series: [series.length, series.length + 1], fill: `${colour(one.tone ?? "accent")}26` });
      series.push(...[0, 1].map(() => ({ stroke: "transparent", points: { show: false } })));
    }
  }
  legend.append(place);

  function readOut({ cursor: { idx }, data }) {
    place.textContent = idx == null ? "" : across.format(data[0][idx]);
    for (const [column, value] of readouts)
      value.textContent = data[column][idx] == null ? "" : up.format(data[column][idx]);
  }
  const { min, max } = chart.y ?? {};
  const range = (_plot, low, high) => {
    const padded = uPlot.rangeNum(min ?? low ?? 0, high ?? 1, 0.08, true);
    return [min ?? padded[0], max ?? padded[1]];
  };
  const plot = new uPlot(
    {
      width: host.clientWidth,
      height: chart.height ?? 150,
      padding: [8, 14, 0, 0],
      series,
      bands,
      axes: [across.options, { ...up.options, space: 26 }],
      scales: { x: { time: false }, y: { range } },
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { show: false } },
      hooks: { setCursor: [readOut] },
    },
    columns(chart),
    host,
  );
  host.append(legend);
  return plot;
}

// chart: { x: { values, unit, label, whole }, y: { unit, label, min, max }, height,
//          series: [{ label, values, tone, low, high, dashed, filled, points, stepped }] }
// A tone names a colour token, and an axis may have a format function. Labels stay text.
export function lineChart(host, chart) {
  let plot;
  function update(next) {
    plot?.destroy();
    host.replaceChildren();
    plot = build(host, next);
  }
  host.classList.add("chart");
  update(chart);
  const observer = new ResizeObserver(() => {
    if (host.clientWidth && host.clientWidth !== plot.width)
      plot.setSize({ width: host.clientWidth, height: plot.height });
  });
  observer.observe(host);
  return {
    update,
    destroy() {
      observer.disconnect();
      plot.destroy();
    },
  };
}

// As a component: <div data-component="charts" data-chart="JSON">. An attribute, because htmx drops script elements.
export default function (host) {
  return lineChart(host, JSON.parse(host.dataset.chart)).destroy;
}
