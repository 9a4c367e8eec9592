// The compare page.
import { comparisonFigure } from "./career.js";
import { draw } from "./charts.js";
import { $, element, home, query, setQuery } from "./page.js";
import { beliefOf, picker } from "./picker.js";
import { chancesOfBest } from "./posterior.js";
import { formats, t } from "./words.js";

const MOST = 4;
const form = $("#compare");

function verdict(ranked, shot) {
  const [first, second] = ranked;
  if (!second) return first ? t("script.compare.one", first) : t("script.compare.empty");
  return t(`script.compare.${ranked.length === 2 ? "two" : "many"}`, { ...first, shot, other: second.name });
}

function row({ id, name, now, chance }, _, all) {
  const range = t("range", { lower: formats.pct(now.lower), upper: formats.pct(now.upper) });
  const badge = now.mostly_prior ? [" ", element("span", { class: "badge" }, t("prior.badge"))] : [];
  return element("tr", {},
    element("th", { scope: "row", class: "text" }, element("a", { href: `${home}players/${id}/` }, name), ...badge),
    element("td", { class: "wide" }, t(now.attempts === null ? "script.not_recorded" : "script.season_point", now)),
    element("td", {}, element("strong", {}, formats.pct(now.mean)), " ", element("small", {}, range)),
    element("td", {}, all.length > 1 ? formats.chance(chance) : "–"),
  );
}

function show(players) {
  const shot = form.elements.shot.value;
  setQuery({ players: players.map(({ id }) => id).join(), shot });
  const chances = chancesOfBest(players.map(({ shots }) => beliefOf(shots[shot])));
  const ranked = players
    .map((player, place) => ({ ...player, now: player.shots[shot], chance: chances[place] }))
    .sort((a, b) => b.chance - a.chance);
  const full = players.length === MOST;
  Object.assign(form.elements.pick, { disabled: full, placeholder: full ? t("script.compare.full") : "" });
  $("#verdict").textContent = verdict(ranked, shot);
  $("#standings").replaceChildren(...ranked.map(row));
  $("#result").hidden = !players.length;
  if (players.length) draw($("#curves"), comparisonFigure(players.map(({ name, shots }) => ({ name, ...shots[shot] }))));
}

const given = query();
const ids = (given.get("players") ?? (given.size ? "" : form.dataset.suggested)).split(",");
picker(form, { ids, most: MOST, shot: given.get("shot") }, show);
