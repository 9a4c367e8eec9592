// The compare page.
import { comparisonFigure } from "./career.js";
import { draw } from "./charts.js";
import { $, element, home, query, say, setQuery } from "./page.js";
import { guessBadge, picker } from "./picker.js";
import { beliefOf, chancesOfBest } from "./posterior.js";
import { formats, t } from "./words.js";

const MOST = 4;
const form = $("#compare");

const hasAttempts = ({ evidence }) => evidence !== "none";
const isGuess = ({ evidence }) => evidence === "guess";
const tense = ({ current }) => (current ? "now" : "then");

// Those with attempts, likeliest first. Alone, a player has no chance to give.
function ranking(shooters) {
  const rivals = shooters.filter(hasAttempts);
  if (rivals.length < 2) return rivals;
  const chances = chancesOfBest(rivals.map(beliefOf));
  return rivals
    .map((rival, place) => ({ ...rival, chance: chances[place] }))
    .sort((a, b) => b.chance - a.chance);
}

function verdict(ranked, shot) {
  const [first, second] = ranked;
  if (!second) return first ? t("script.compare.one", first) : t("script.compare.empty");
  const chance = t(first.chance > 0.99 ? "script.chance.over" : "script.chance.exact", {
    chance: Math.min(first.chance, 0.99),
  });
  const values = {
    shot,
    chance,
    name: first.name,
    season: first.last_season,
    other: second.name,
    other_season: second.last_season,
  };
  if (ranked.length === 2) return t(`script.compare.two.${tense(first)}_${tense(second)}`, values);
  return t(
    `script.compare.many.${ranked.every(({ current }) => current) ? "now" : "then"}`,
    values,
  );
}

function caveats(ranked, absent, shot) {
  return [
    ...absent.map(({ name }) => t("script.compare.none", { name, shot })),
    ...ranked
      .filter(isGuess)
      .map((shooter) =>
        t("script.compare.guess", { name: shooter.name, n: shooter.career_attempts }),
      ),
  ].join(" ");
}

function record(shooter) {
  if (!hasAttempts(shooter)) return t("script.compare.no_attempts");
  return t(
    shooter.attempts === null ? "script.compare.not_recorded" : "script.career.season",
    shooter,
  );
}

function skill(shooter) {
  if (!hasAttempts(shooter)) return ["–"];
  const small = (text) => element("small", {}, text);
  return [
    element("strong", {}, formats.pct(shooter.mean)),
    small(t("range", { lower: formats.pct(shooter.lower), upper: formats.pct(shooter.upper) })),
    ...(shooter.current ? [] : [small(t("script.compare.then", { season: shooter.last_season }))]),
    ...(isGuess(shooter) ? [guessBadge()] : []),
  ];
}

function row(shooter) {
  const link = element("a", { href: `${home}players/${shooter.id}/` }, shooter.name);
  return element(
    "tr",
    {},
    element("th", { scope: "row", class: "text" }, link, element("small", {}, record(shooter))),
    element("td", {}, ...skill(shooter)),
    element("td", {}, shooter.chance === undefined ? "–" : formats.chance(shooter.chance)),
  );
}

function show(players) {
  const shot = form.elements.shot.value;
  setQuery({ players: players.map(({ id }) => id).join(), shot });
  const shooters = players.map(({ shots, ...player }) => ({ ...shots[shot], ...player }));
  const ranked = ranking(shooters);
  const absent = shooters.filter((shooter) => !hasAttempts(shooter));
  say($("#verdict"), verdict(ranked, shot));
  say($("#reasons"), caveats(ranked, absent, shot));
  $("#standings").replaceChildren(...[...ranked, ...absent].map(row));
  $("#result").hidden = !ranked.length;
  const marked = (shooter) =>
    isGuess(shooter) ? { ...shooter, name: t("script.compare.marked", shooter) } : shooter;
  if (ranked.length) draw($("#curves"), comparisonFigure(shooters.map(marked)));
}

const given = query();
const ids = (given.get("players") ?? (given.size ? "" : form.dataset.suggested)).split(",");
picker(form, { ids, most: MOST, shot: given.get("shot") }, show);
