// Draws a figure in its box, and keeps it right as the width, the theme or the medium changes.
import { dressed } from "./chart-theme.js";
import { $, element, loadScript } from "./page.js";
import { t } from "./words.js";

// A little under the text's width on A4 and on letter paper.
const PRINT_WIDTH = 660;
export const figures = new Map();
let printing = false;

// Plotly reads some tags and placeholders in its text; figures/base.py does the same in Python.
export const literal = (text) => text.replace(/[&<>%$]/g, (sign) => `&#${sign.charCodeAt(0)};`);

// The charts of a post all name the smallest build of plotly.js that holds their traces.
export const loadPlotly = () =>
  loadScript(`plotly-${$("[data-bundle]")?.dataset.bundle ?? "basic"}.min.js`);

// A browser remembers that a module failed to load until the page is loaded again.
export const loadModule = (name) =>
  import(`./${name}.js`).catch((error) =>
    Promise.reject(Object.assign(error, { needsReload: true })),
  );

export async function draw(box, figure) {
  figures.set(box, figure);
  await withRetry(box, async () => {
    await loadPlotly();
    await paint(box);
    resizes.observe(box);
    offerImage(box);
  });
}

// A failure takes the chart's place, with a button that tries again.
export async function withRetry(box, attempt) {
  if (box.previousElementSibling?.matches(".chart-failure")) box.previousElementSibling.remove();
  try {
    await attempt();
  } catch (error) {
    console.error(error);
    if (box.previousElementSibling?.matches(".chart-failure")) return;
    const retry = element("button", { type: "button", class: "button" }, t("script.retry"));
    retry.addEventListener("click", () =>
      error.needsReload ? location.reload() : withRetry(box, attempt),
    );
    box.before(
      element("p", { class: "chart-failure note", role: "alert" }, t("script.chart.failed"), retry),
    );
  }
}

export function offerImage(box) {
  const figure = box.closest("figure");
  if (!figure || $(".save-image", figure)) return;
  const name = t("script.chart.save");
  const button = element("button", {
    type: "button",
    class: "save-image",
    title: name,
    "aria-label": name,
  });
  button.addEventListener("click", () =>
    withRetry(box, async () => (await loadModule("chart-image")).saveImage(figure)),
  );
  figure.append(button);
}

async function paint(box) {
  // A hidden chart has no width. It is painted when it gets one.
  box.paintedWidth = box.clientWidth;
  const width = printing ? PRINT_WIDTH : box.clientWidth;
  if (!width) return;
  const height = box.clientHeight || parseFloat(getComputedStyle(box).height);
  await Plotly.react(box, dressed(figures.get(box), { width, height, light: printing }));
  // No script runs once the paper's layout is known, so there the drawing scales to its box.
  for (const layer of box.querySelectorAll(".main-svg"))
    layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
}

const resizes = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target.clientWidth !== target.paintedWidth) paint(target);
});

function repaint(event) {
  if (event.type.endsWith("print")) printing = event.type === "beforeprint";
  if (window.Plotly) for (const box of figures.keys()) paint(box);
}
for (const event of ["themechange", "beforeprint", "afterprint"]) addEventListener(event, repaint);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
