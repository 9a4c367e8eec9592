// A shot chart: a circle at each place on a half court, sized by how often and coloured by how well.
import { draw } from "./charts.js";
import { $ } from "./page.js";
import { formats, t } from "./words.js";

// The court is in tenths of a foot from the hoop.
const [SIDELINE, BASELINE, DEPTH] = [250, -52, 385];
const FULL_COLOUR = 6;
// The width of a circle that holds every shot, as a share of the court's.
const WHOLE = 0.27;
const SCALE = {
  cmin: -FULL_COLOUR,
  cmax: FULL_COLOUR,
  colorscale: [
    [0, "var(--contrast)"],
    [0.5, "var(--even)"],
    [1, "var(--accent)"],
  ],
};
const KEY_HEIGHT = 60;

function arc(radius, from, to, centre = 0) {
  const angles = Array.from({ length: 41 }, (_, step) => from + ((to - from) * step) / 40);
  return angles.map((angle) => [radius * Math.sin(angle), centre + radius * Math.cos(angle)]);
}

function floor({ arc: radius, corner }) {
  const bend = Math.asin(corner / radius);
  const lines = [
    [
      [-SIDELINE, DEPTH],
      [-SIDELINE, BASELINE],
      [SIDELINE, BASELINE],
      [SIDELINE, DEPTH],
    ],
    [[-corner, BASELINE], ...arc(radius, -bend, bend), [corner, BASELINE]],
    [
      [-80, BASELINE],
      [-80, 138],
      [80, 138],
      [80, BASELINE],
    ],
    arc(60, -Math.PI / 2, Math.PI / 2, 138),
    arc(40, -Math.PI / 2, Math.PI / 2),
    [
      [-30, -12],
      [30, -12],
    ],
  ];
  const points = lines.flatMap((line) => [...line, [null, null]]);
  return {
    x: points.map(([x]) => x),
    y: points.map(([, y]) => y),
    mode: "lines",
    hoverinfo: "skip",
    line: { color: "var(--floor)", width: 1.2 },
  };
}

function tooltip(season, at) {
  const [edge, lower, upper] = [season.edge, season.edge_lower, season.edge_upper].map(
    (edges) => (edges[at] > 0 ? "+" : "") + formats.num1(100 * edges[at]),
  );
  const counts = {
    made: season.made[at],
    attempts: season.attempts[at],
    league_rate: season.league_rate[at],
  };
  return `${t("script.court.place", counts)}<br>${t("script.court.edge", { edge, lower, upper })}`;
}

// The key to the colours, under the court. Plotly's colour bar takes as long as the rest of the chart.
function key(pixel) {
  const edges = [-1, -0.5, 0, 0.5, 1].map((share) => share * FULL_COLOUR);
  const swatches = {
    x: edges.map((_, at) => (at - 2) * 44 * pixel),
    y: edges.map(() => DEPTH + 12 * pixel),
    mode: "markers+text",
    text: edges.map((edge) => (edge > 0 ? "+" : "") + formats.int(edge)),
    textposition: "bottom center",
    marker: { ...SCALE, color: edges, size: 13 },
  };
  const title = { x: [0], y: [DEPTH + 50 * pixel], mode: "text", text: [t("script.court.scale")] };
  return [swatches, title].map((trace) => ({ ...trace, hoverinfo: "skip" }));
}

function courtFigure({ centres, line }, season, { clientWidth: width, clientHeight: height }) {
  const pixel = Math.max(
    (2 * SIDELINE + 24) / width,
    (DEPTH - BASELINE + 4) / (height - KEY_HEIGHT),
  );
  const spots = {
    x: season.place.map((place) => centres[place][0]),
    y: season.place.map((place) => centres[place][1]),
    mode: "markers",
  };
  const sized = (shares) => shares.map((share) => WHOLE * width * Math.sqrt(share));
  const league = {
    ...spots,
    hoverinfo: "skip",
    marker: {
      size: sized(season.league_share),
      color: "var(--floor)",
      opacity: 1,
      symbol: "circle-open",
    },
  };
  const own = {
    ...spots,
    text: season.place.map((_, at) => tooltip(season, at)),
    hovertemplate: "%{text}<extra></extra>",
    marker: {
      size: sized(season.share),
      opacity: 0.92,
      line: { width: 0.5, color: "var(--surface)" },
      color: season.edge.map((edge) => 100 * edge),
      ...SCALE,
    },
  };
  const axis = { visible: false, constrain: "domain" };
  return {
    data: [floor(line), own, league, ...key(pixel)],
    layout: {
      showlegend: false,
      margin: { l: 0, r: 0, t: 0, b: 0 },
      xaxis: { ...axis, range: [-SIDELINE - 12, SIDELINE + 12] },
      yaxis: { ...axis, range: [DEPTH + KEY_HEIGHT * pixel, BASELINE - 4], scaleanchor: "x" },
    },
  };
}

export default function drawCourt(box, { court }) {
  const choice = $("select", box.parentElement);
  const show = () => {
    const season = court.seasons[choice?.selectedIndex ?? 0];
    $("figcaption", box.parentElement).textContent = t("script.court.title", season.title);
    return draw(box, courtFigure(court, season, box));
  };
  choice?.addEventListener("change", show);
  return show();
}
