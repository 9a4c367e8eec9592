// The one theme of every chart. A figure names colours as CSS variables and holds no styling.
import { element, loadPlotly } from "./page.js";
import { formats, percent } from "./words.js";

const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: false, showTips: false };
const figures = new Map();

// Plotly reads some tags and placeholders in its text; figures/base.py does the same in Python.
export const literal = (text) => text.replace(/[&<>%$]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export async function draw(box, figure) {
  await loadPlotly();
  figures.set(box, figure);
  resizes.observe(box);
  await paint(box);
}

async function paint(box) {
  // A hidden chart has no width. It is painted when it gets one.
  box.paintedWidth = box.clientWidth;
  if (!box.clientWidth) return;
  const { data, layout } = figures.get(box);
  const size = { width: box.clientWidth, height: box.clientHeight };
  const figure = { data: data.map(withLocalPercents), layout: { ...themed(layout), ...size } };
  await Plotly.react(box, { ...withColours(figure), config: CONFIG });
}

const resizes = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target.clientWidth !== target.paintedWidth) paint(target);
});
const repaint = () => [...figures.keys()].forEach(paint);
addEventListener("themechange", repaint);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);

function themed(layout) {
  const axes = { xaxis: {}, yaxis: {} };
  for (const [name, axis] of Object.entries({ ...axes, ...layout })) {
    if (/^[xy]axis\d*$/.test(name)) axes[name] = themedAxis(axis);
  }
  return {
    font: { family: "Inter, system-ui, sans-serif", size: 12, color: "var(--muted)" },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    colorway: ["var(--accent)", "var(--contrast)", "var(--third)", "var(--fourth)"],
    separators: formats.num1(1234.5).replace(/\d/g, "").split("").reverse().join(""),
    hovermode: "closest",
    ...layout,
    ...axes,
    // With no dragging, a touch on a chart scrolls the page.
    dragmode: false,
    margin: { l: 8, r: 12, t: 12, b: 8, ...layout.margin },
    hoverlabel: { bgcolor: "var(--surface)", bordercolor: "var(--muted)", font: { color: "var(--ink)" } },
    legend: {
      orientation: "h", xref: "container", x: 0, yref: "container", y: 1, yanchor: "top",
      itemclick: false, itemdoubleclick: false, font: { color: "var(--ink)" }, ...layout.legend,
    },
  };
}

function themedAxis(axis) {
  const title = typeof axis.title === "string" ? { text: axis.title } : axis.title;
  return {
    gridcolor: "var(--line)",
    zeroline: false,
    zerolinecolor: "var(--muted)",
    automargin: true,
    ticklabelstandoff: 4,
    labelalias: axis.tickformat?.endsWith("%") ? percentLabels(axis.tickformat) : undefined,
    ...axis,
    title: { standoff: 8, font: { size: 12 }, ...title },
    fixedrange: true,
  };
}

// Plotly writes "35%" in every language, so its ticks and tooltips are rewritten for the reader's.
function percentLabels(format) {
  const digits = format.includes(".1") ? 1 : 0;
  const steps = 100 * 10 ** digits;
  const labels = Array.from({ length: steps + 1 }, (_, step) => percent[digits](step / steps));
  return Object.fromEntries(labels.map((label) => [`${label.replace(/[\s%]/g, "")}%`, label]));
}

function withLocalPercents(trace) {
  const field = /%\{(\w+)(?:\[(\d+)\])?:\.([0-2])%\}/g;
  if (typeof trace.hovertemplate !== "string" || !trace.hovertemplate.match(field)) return trace;
  const at = (point) =>
    trace.hovertemplate.replace(field, (whole, name, column, digits) => {
      const value = column ? trace[name]?.[point]?.[column] : trace[name]?.[point];
      return typeof value === "number" ? percent[digits](value) : whole;
    });
  return Array.isArray(trace.x) ? { ...trace, hovertemplate: trace.x.map((_, point) => at(point)) } : trace;
}

function withColours(figure) {
  const probe = document.body.appendChild(element("i", { hidden: "" }));
  const colours = {};
  const resolve = (variable) => {
    probe.style.color = variable;
    return getComputedStyle(probe).color;
  };
  const text = JSON.stringify(figure).replace(/var\(--[\w-]+\)/g, (name) => (colours[name] ??= resolve(name)));
  probe.remove();
  return JSON.parse(text);
}
