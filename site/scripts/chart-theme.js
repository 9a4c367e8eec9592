// The one theme of every chart. A figure names colours as CSS variables and holds no styling.
import { element, language, root } from "./page.js";
import { formats, percent } from "./words.js";

const AXIS = /^[xy]axis\d*$/;
const FIXED_DIGITS = /^(.*?)(?:\.(\d)([f%])|d)$/;
const PERCENT_FORMAT = /(^|:)([+]?),?(\.\d~?%)(?=$|\})/g;
const DOLLARS = /(format":"|%\{[^}]*:)[+]?\$/;

// All that Plotly.react and Plotly.toImage take.
export function dressed(
  { data, layout = {}, frames },
  { width, height, light, font = "var(--sans)" },
) {
  const figure = JSON.stringify({
    data,
    frames,
    layout: { ...themed(layout, font), width, height },
  });
  const colour = palette(light);
  const localPercents = percent[0](0) !== "0%" && !DOLLARS.test(figure);
  const finish = (key, value) => {
    // Plotly writes "35%" in every language, but lets a language say what follows a currency.
    if (localPercents && typeof value === "string" && /(format|template|^value)$/.test(key)) {
      return value.replace(PERCENT_FORMAT, "$1$2$$$3");
    }
    return value;
  };
  const coloured = figure.replace(/var\(--[\w-]+\)/g, colour);
  return {
    ...JSON.parse(coloured, localPercents ? finish : undefined),
    config: config(figure, localPercents),
  };
}

// From a CSS variable to its value, in the page's theme or in the light one.
export function palette(light) {
  const known = {};
  return (variable) => {
    if (!known[variable]) {
      const property = /sans|serif/.test(variable) ? "font-family" : "color";
      const style = `${property}:${variable};${light ? "color-scheme:light" : ""}`;
      const probe = document.body.appendChild(element("i", { hidden: "", style }));
      known[variable] = getComputedStyle(probe).getPropertyValue(property).replaceAll('"', "'");
      probe.remove();
    }
    return known[variable];
  };
}

function config(figure, localPercents) {
  const format = /"\d{4}-\d\d-\d\d/.test(figure) ? monthNames() : {};
  if (localPercents) format.currency = percent[0](0).split("0");
  return {
    displayModeBar: false,
    scrollZoom: false,
    doubleClick: false,
    showTips: false,
    topojsonURL: `${root}assets/vendor/maps/`,
    locale: "page",
    locales: { page: { format } },
  };
}

function monthNames() {
  const names = (month) => {
    const writer = new Intl.DateTimeFormat(language, { month });
    return Array.from({ length: 12 }, (_, place) => writer.format(new Date(2000, place, 15)));
  };
  return { months: names("long"), shortMonths: names("short") };
}

function themed(layout, family) {
  const axes = Object.entries({ xaxis: {}, yaxis: {}, ...layout }).filter(([name]) =>
    AXIS.test(name),
  );
  return {
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    colorway: ["var(--accent)", "var(--contrast)", "var(--third)", "var(--fourth)"],
    separators: formats.num1(1234.5).replace(/\d/g, "").split("").reverse().join(""),
    hovermode: "closest",
    ...layout,
    ...Object.fromEntries(axes.map(([name, axis]) => [name, themedAxis(axis)])),
    font: { family, size: 12, color: "var(--muted)", ...layout.font },
    // With no dragging, a touch on a chart scrolls the page.
    dragmode: false,
    margin: { l: 8, r: 12, t: 12, b: 8, ...layout.margin },
    hoverlabel: {
      bgcolor: "var(--surface)",
      bordercolor: "var(--muted)",
      font: { color: "var(--ink)" },
    },
    legend: {
      ...(layout.legend?.x === undefined && {
        orientation: "h",
        xref: "container",
        x: 0,
        yref: "container",
        y: 1,
        yanchor: "top",
      }),
      itemclick: false,
      itemdoubleclick: false,
      font: { color: "var(--ink)" },
      ...layout.legend,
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
    tickformatstops: finerFormats(axis),
    ...axis,
    title: { standoff: 8, font: { size: 12 }, ...title },
    fixedrange: true,
  };
}

// Where plotly sets ticks closer than their format can tell apart, they get the digits that it takes.
function finerFormats({ tickformat, tickvals, type = "linear" }) {
  const match = FIXED_DIGITS.exec(tickformat ?? "");
  if (!match || tickvals || type !== "linear") return undefined;
  const [, flags, digits = 0, kind = "f"] = match;
  const finest = 10 ** -digits / (kind === "%" ? 100 : 1);
  return [3, 2, 1].map((more) => ({
    dtickrange: [null, (0.99 * finest) / 10 ** (more - 1)],
    value: `${flags}.${Number(digits) + more}${kind}`,
  }));
}
