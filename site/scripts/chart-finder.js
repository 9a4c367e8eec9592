// Finds someone by name in a chart: marks the place, and says the figures in words.
import { draw, literal } from "./charts.js";
import { combobox } from "./combobox.js";
import { $, element } from "./page.js";
import { plain } from "./search.js";

export function finder(field, box, figure) {
  const entries = figure.find.map((entry) => ({ ...entry, text: plain(entry.label) }));
  const answer = $(".found", box.parentElement);
  combobox(
    field,
    async () => entries,
    (entry) => {
      const name = entry.address ? element("a", { href: entry.address }, entry.label) : entry.label;
      answer.replaceChildren(element("strong", {}, name), ": ", entry.sentence);
      const marked = structuredClone({ data: figure.data, layout: figure.layout });
      (marked.layout.meta?.rows ? markRow : markPoints)(marked, entry);
      draw(box, marked);
    },
  );
}

// A row that the chart leaves out joins it at the top. See figures/intervals.py.
function markRow({ data, layout }, { id }) {
  const { yaxis } = layout;
  const place = data[0].ids.indexOf(id);
  const row = layout.meta.rows[place] ?? -1;
  if (row < 0) {
    for (const { x, y, meta } of data) [x[place], y[place]] = [meta.x[place], row + meta.offset];
    yaxis.tickvals.unshift(row);
    yaxis.ticktext.unshift(data[0].text[place]);
    yaxis.range[1] -= 1;
  }
  const tick = yaxis.tickvals.indexOf(row);
  yaxis.ticktext[tick] = `<b>${yaxis.ticktext[tick]}</b>`;
  layout.shapes.push({
    type: "rect",
    layer: "below",
    xref: "x domain",
    x0: 0,
    x1: 1,
    y0: row - 0.5,
    y1: row + 0.5,
    fillcolor: "var(--accent-band)",
    opacity: 0.6,
    line: { width: 0 },
  });
}

function markPoints({ data, layout }, { id, label }) {
  layout.annotations ??= [];
  for (const { ids, x, y, xaxis = "x", yaxis = "y" } of data) {
    const place = ids?.indexOf(id) ?? -1;
    if (place < 0) continue;
    // An annotation on a log axis is placed by its logarithm.
    const along = (axis, value) =>
      layout[axis.replace(/^./, "$&axis")]?.type === "log" ? Math.log10(value) : value;
    layout.annotations.push({
      x: along(xaxis, x[place]),
      y: along(yaxis, y[place]),
      xref: xaxis,
      yref: yaxis,
      text: literal(label),
      ax: 0,
      ay: -34,
      arrowhead: 6,
      arrowwidth: 1.5,
      arrowcolor: "var(--ink)",
      borderpad: 3,
      bgcolor: "var(--surface)",
      bordercolor: "var(--ink)",
      font: { color: "var(--ink)" },
    });
  }
}
