// The players, teams and posts that can be searched for, and the best matches among them.
import { closeness, MATCH, nearness, plain } from "./names.js";
import { home, loadJson, root } from "./page.js";
import { t } from "./words.js";

export { plain };

const SHOWN = 8;
const LONGEST = 60;

let players;

// Namesakes get the first of these that differs among them all.
function tellApart(namesakes) {
  const differs = (field) =>
    new Set(namesakes.map((player) => player[field]).filter(Boolean)).size === namesakes.length;
  const field = ["team", "seasons", "id"].find(differs);
  for (const player of namesakes) player.label += ` (${player[field]})`;
}

// In order of prominence, which breaks every tie in `find`.
export async function listPlayers() {
  const rows = await loadJson(`${root}data/players.json`);
  if (players) return players;
  const byName = new Map();
  players = rows.map(([id, name, team, first, last]) => {
    const seasons = first === last ? last : t("range", { lower: first, upper: last });
    const detail = [team, seasons].filter(Boolean).join(" · ");
    const player = {
      id,
      team,
      seasons,
      detail,
      label: name,
      address: `${home}players/${id}/`,
      text: plain(name),
    };
    byName.set(player.text, [...(byName.get(player.text) ?? []), player]);
    return player;
  });
  [...byName.values()].filter((namesakes) => namesakes.length > 1).forEach(tellApart);
  return players;
}

export async function listTeams() {
  const rows = await loadJson(`${root}data/teams.json`);
  return rows.map(([key, name, code]) => ({
    label: name,
    detail: t("script.team"),
    address: `${home}teams/${key}/`,
    text: plain(name),
    code: plain(code ?? ""),
    kind: "team",
  }));
}

export async function listPosts() {
  const rows = await loadJson(`${home}posts.json`);
  return rows.map(([slug, title, description, categories]) => ({
    label: title,
    detail: t("script.post"),
    address: `${home}posts/${slug}/`,
    text: plain([title, ...categories, description].join(" ")),
    kind: "post",
  }));
}

// Lower is better. "Boston" is a team before it is a surname, and a name comes before a post's words.
function rank({ text, code, kind }, typed) {
  if (kind === "post") {
    return typed.split(" ").every((word) => ` ${text}`.includes(` ${word}`))
      ? MATCH.starts + 0.5
      : MATCH.none;
  }
  const match = code === typed ? MATCH.words : closeness(text, typed);
  return kind === "team" && match === MATCH.words ? match - 0.5 : match;
}

// Each entry has its `plain` text. Misspellings are tried only when nothing matches as typed.
export function find(entries, input, limit = SHOWN) {
  const typed = plain(input).slice(0, LONGEST);
  if (!typed) return [];
  const best = (score) =>
    entries
      .map((entry) => [score(entry), entry])
      .filter(([found]) => found < MATCH.none)
      .sort(([a], [b]) => a - b)
      .slice(0, limit)
      .map(([, entry]) => entry);
  const found = best((entry) => rank(entry, typed));
  return found.length
    ? found
    : best(({ text, kind }) => (kind === "post" ? MATCH.none : nearness(text, typed)));
}
