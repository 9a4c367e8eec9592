// The "Is it real?" page.
import { draw } from "./charts.js";
import { $, query, setQuery } from "./page.js";
import { beliefOf, picker } from "./picker.js";
import { update } from "./posterior.js";
import { formats, interval, t } from "./words.js";

const MOST_ATTEMPTS = 100_000;
const form = $("#calculator");
const newcomer = JSON.parse(form.dataset.newcomer);

function mistakeIn(made, attempts) {
  const whole = (count) => Number.isInteger(count) && count >= 0 && count <= MOST_ATTEMPTS;
  if (!whole(made) || !whole(attempts)) return t("script.calculator.whole", { most: MOST_ATTEMPTS });
  return made > attempts ? t("script.calculator.too_many") : null;
}

function hill({ rates, density }, name, colour) {
  const peak = Math.max(...density);
  const kept = (_, place) => place % 8 === 0 && density[place] > peak / 500;
  return {
    x: rates.filter(kept), y: density.filter(kept), name, mode: "lines", hoverinfo: "skip",
    fill: "tozeroy", fillcolor: `var(--${colour}-band)`, line: { color: `var(--${colour})`, width: 2 },
  };
}

function figure(before, after, raw) {
  const typed = {
    x: [raw], y: [0], name: t("script.typed"), mode: "markers", cliponaxis: false,
    marker: { symbol: "circle-open", size: 12, color: "var(--raw)", line: { width: 2 } },
    hovertemplate: "%{x:.1%}<extra></extra>",
  };
  return {
    data: [hill(before, t("script.before"), "contrast"), hill(after, t("script.after"), "accent"), typed],
    layout: {
      xaxis: { title: t("script.skill_axis"), tickformat: ".0%", showgrid: false, ticklabelstandoff: 8 },
      yaxis: { visible: false, rangemode: "nonnegative" },
    },
  };
}

function show([player]) {
  const shot = form.elements.shot.value;
  const made = form.elements.made.valueAsNumber;
  const attempts = form.elements.attempts.valueAsNumber;
  setQuery({ player: player?.id, shot, made: form.elements.made.value, attempts: form.elements.attempts.value });
  const mistake = mistakeIn(made, attempts);
  $("#result").hidden = Boolean(mistake);
  if (mistake) return $("#verdict").replaceChildren(mistake);

  const belief = player ? beliefOf(player.shots[shot]) : newcomer[shot];
  const before = update(belief, 0, 0, interval);
  const after = update(belief, made, attempts, interval);
  const values = { ...after, before: before.mean, made, attempts, interval, name: player?.name };
  $("#verdict").textContent = t(`script.calculator.${player ? "known" : "unknown"}`, values);
  $("#before").textContent = formats.pct(before.mean);
  $("#raw").textContent = attempts ? formats.pct(made / attempts) : "–";
  $("#after").textContent = formats.pct(after.mean);
  draw($("#belief"), figure(before, after, attempts ? made / attempts : null));
}

const given = query();
for (const name of ["made", "attempts"]) form.elements[name].value = given.get(name) ?? form.elements[name].value;
picker(form, { ids: given.getAll("player"), most: 1, shot: given.get("shot") }, show);
