// Career curves: one player's with his raw seasons, or several players' together.
import { draw, literal } from "./charts.js";
import { t } from "./words.js";

export const COLOURS = ["accent", "contrast", "third", "fourth"];
// Each player also gets a line of his own, for readers who cannot tell the colours apart.
const DASHES = ["solid", "dash", "dot", "dashdot"];
const TOOLTIP = "%{text}<extra></extra>";

// The places in the curve, grouped into runs of seasons without a year away.
function spells({ time }) {
  const runs = [];
  time.forEach((moment, place) => {
    if (place === 0 || Math.floor(moment) - Math.floor(time[place - 1]) > 1) runs.push([]);
    runs.at(-1).push(place);
  });
  return runs;
}

function curve(career, name, slot, tooltipName = "") {
  const { time, date, mean, lower, upper } = career;
  const color = `var(--${COLOURS[slot]})`;
  const band = `var(--${COLOURS[slot]}-band)`;
  const tooltip = (place) =>
    tooltipName +
    t("script.career.point", {
      day: date[place],
      mean: mean[place],
      lower: lower[place],
      upper: upper[place],
    });
  return spells(career).flatMap((places, spell) => {
    const pick = (values) => places.map((place) => values[place]);
    const outline = (there, back) => [...pick(there), ...pick(back).reverse()];
    const single = places.length === 1;
    return [
      {
        x: outline(time, time),
        y: outline(upper, lower),
        mode: "lines",
        fill: "toself",
        fillcolor: band,
        line: { width: single ? 10 : 0, color: band },
        hoverinfo: "skip",
        showlegend: false,
      },
      {
        x: pick(time),
        y: pick(mean),
        name,
        mode: single ? "markers" : "lines",
        showlegend: spell === 0,
        line: { color, width: 2.5, dash: DASHES[slot] },
        marker: { color, size: 8 },
        text: places.map(tooltip),
        hovertemplate: TOOLTIP,
      },
    ];
  });
}

function layoutFor(shots) {
  const labels = new Map(
    shots.flatMap(({ seasons }) =>
      seasons.time.map((time, place) => [Math.floor(time), seasons.season[place]]),
    ),
  );
  const years = [...labels.keys()].sort();
  const stride = Math.ceil((years.at(-1) - years[0] + 1) / (innerWidth < 600 ? 4 : 6));
  const ticks = years.filter((year) => (years.at(-1) - year) % stride === 0);
  return {
    showlegend: true,
    xaxis: {
      range: [years[0] - 0.1, years.at(-1) + 1],
      showgrid: false,
      tickangle: 0,
      tickvals: ticks.map((year) => year + 0.45),
      ticktext: ticks.map((year) => labels.get(year)),
    },
    yaxis: {
      title: t("script.career.axis"),
      tickformat: ".0%",
      nticks: 6,
      minallowed: -0.04,
      maxallowed: 1.04,
    },
  };
}

function careerFigure(shot) {
  const { season, made, attempts, time } = shot.seasons;
  const places = [...attempts.keys()].filter((place) => attempts[place] > 0);
  const raw = {
    name: t("script.career.raw"),
    mode: "markers",
    x: places.map((place) => time[place]),
    y: places.map((place) => made[place] / attempts[place]),
    marker: {
      symbol: "circle-open",
      color: "var(--raw)",
      line: { width: 1.5 },
      size: places.map((place) => Math.min(5 + 0.6 * Math.sqrt(attempts[place]), 26)),
    },
    text: places.map((place) =>
      t("script.career.season", {
        season: season[place],
        made: made[place],
        attempts: attempts[place],
      }),
    ),
    hovertemplate: "%{text} (%{y:.1%})<extra></extra>",
  };
  return {
    data: [...curve(shot.career, t("script.career.estimate"), 0), raw],
    layout: layoutFor([shot]),
  };
}

// A player without attempts has no curve, and keeps his slot so that colours match the chips.
export function comparisonFigure(curves) {
  const data = curves.flatMap(({ name, career }, slot) =>
    curve(career, literal(name), slot, `${literal(name)}<br>`),
  );
  return { data, layout: layoutFor(curves) };
}

export default (box, player) => draw(box, careerFigure(player.shots[box.dataset.shot]));
