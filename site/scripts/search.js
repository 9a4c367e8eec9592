// Finding players and posts by what a reader types: without accents, in part, or misspelt.
import { home, loadJson, root } from "./page.js";
import { t } from "./words.js";

const SHOWN = 8;
// Letters that Unicode does not treat as another letter with an accent.
const PLAIN_LETTERS = { đ: "d", ð: "d", ø: "o", ł: "l", ı: "i", ß: "ss" };

export const plain = (text) =>
  text.toLowerCase().normalize("NFKD")
    .replace(/[\p{M}'’‘`.]/gu, "")
    .replace(/[đðøłıß]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

let players;

// In order of prominence, which breaks every tie below.
export async function listPlayers() {
  const rows = await loadJson(`${root}data/players.json`);
  players ??= rows.map(([id, name, team, first, last]) => ({
    id,
    label: name,
    detail: [team, first === last ? last : t("range", { lower: first, upper: last })].filter(Boolean).join(" · "),
    address: `${home}players/${id}/`,
    text: plain(name),
  }));
  return players;
}

export async function listPosts() {
  const rows = await loadJson(`${home}posts.json`);
  return rows.map(([slug, title, description, categories]) => ({
    label: title,
    detail: t("script.post"),
    address: `${home}posts/${slug}/`,
    text: plain([title, ...categories, description].join(" ")),
    isPost: true,
  }));
}

// Lower is better: the whole name, then the starts of words, then any part of a name.
function closeness({ text, isPost }, typed) {
  if (text === typed) return 0;
  if (typed.split(" ").every((word) => ` ${text}`.includes(` ${word}`))) return isPost ? 2 : 1;
  return !isPost && text.replaceAll(" ", "").includes(typed.replaceAll(" ", "")) ? 3 : Infinity;
}

export async function find(entries, input, limit = SHOWN) {
  const typed = plain(input).slice(0, 60);
  if (!typed) return [];
  const found = entries
    .map((entry) => [closeness(entry, typed), entry])
    .filter(([score]) => score < Infinity)
    .sort(([a], [b]) => a - b);
  if (found.length) return found.slice(0, limit).map(([, entry]) => entry);

  const { default: Fuse } = await import("./vendor/fuse.basic.min.js");
  const options = { keys: ["text"], threshold: 0.34, ignoreLocation: true, ignoreFieldNorm: true };
  const names = entries.filter((entry) => !entry.isPost);
  return new Fuse(names, options).search(typed, { limit: SHOWN }).map(({ item }) => item);
}
