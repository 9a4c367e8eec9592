// How close a name is to what a reader typed: in any order, in part, by initials, or misspelt.

// Letters that Unicode does not treat as another letter with an accent.
const PLAIN_LETTERS = { đ: "d", ð: "d", ø: "o", ł: "l", ı: "i", ß: "ss" };
// Forms of one given name, where neither begins the other.
const GIVEN_NAMES = [
  "michael mike",
  "nicholas nicolas nick",
  "anthony tony",
  "william bill billy",
  "robert bob bobby",
  "james jim jimmy",
  "joseph joe",
  "stephen steven steve",
  "david dave",
  "thomas tom",
  "andrew andy drew",
  "jacob jake",
  "nathan nathaniel nate",
  "charles charlie chuck",
  "richard rick ricky",
  "gabriel gabe",
  "katherine kathryn kate katie",
  "elizabeth liz beth",
  "rebecca becky",
  "margaret maggie",
  "jose pepe",
  "francisco paco",
  "ignacio nacho",
  "guillermo willy",
].map((forms) => forms.split(" "));

// From the closest to the farthest.
export const MATCH = { whole: 0, words: 1, starts: 2, inside: 3, near: 4, none: Infinity };

export const plain = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}'’‘`.]/gu, "")
    .replace(/[đðøłıß]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

// The edits that turn `typed` into each beginning of `word`. Swapping two letters is one edit.
function edits(typed, word) {
  const rows = [Array.from({ length: word.length + 1 }, (_, length) => length)];
  for (let i = 1; i <= typed.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= word.length; j++) {
      row[j] = Math.min(
        row[j - 1] + 1,
        rows[i - 1][j] + 1,
        rows[i - 1][j - 1] + (typed[i - 1] !== word[j - 1]),
      );
      const swapped =
        i > 1 && j > 1 && typed[i - 1] === word[j - 2] && typed[i - 2] === word[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows.at(-1);
}

// A short word is one slip away from too many others, so the allowance grows with its length.
function slips(typed, word) {
  if (word.startsWith(typed)) return 0;
  if (GIVEN_NAMES.some((forms) => forms.includes(typed) && forms.includes(word))) return 0;
  const allowed = Math.min(Math.floor(typed.length / 4), 2);
  const toEach = edits(typed, word);
  const fewest = typed.length >= 5 ? Math.min(...toEach) : toEach.at(-1);
  return fewest <= allowed ? fewest : Infinity;
}

// The least total cost of giving each typed word a word of its own.
function pairing([first, ...rest], words, cost) {
  if (first === undefined) return 0;
  const totals = words.map((word, place) => {
    const own = cost(first, word);
    return own === Infinity
      ? own
      : own +
          pairing(
            rest,
            words.filter((_, other) => other !== place),
            cost,
          );
  });
  return Math.min(...totals);
}

// Both texts are `plain`. Every typed word must be found, so a shared surname is no match.
export function closeness(text, typed) {
  if (text === typed) return MATCH.whole;
  const [words, wanted] = [text.split(" "), typed.split(" ")];
  const each = (fits) =>
    pairing(wanted, words, (one, word) => (fits(one, word) ? 0 : Infinity)) === 0;
  if (each((one, word) => word === one)) return MATCH.words;
  const initials = words.map((word) => word[0]).join("");
  if (initials === typed || each((one, word) => word.startsWith(one))) return MATCH.starts;
  // Spaces may be missing or spare, as in "le bron".
  const joined = wanted.join("");
  const inside = words.some(
    (word, place) => word.includes(joined) || words.slice(place).join("").startsWith(joined),
  );
  return inside ? MATCH.inside : MATCH.none;
}

// The same for a name that is not as typed: each slip puts it farther.
export function nearness(text, typed) {
  const [words, wanted] = [text.split(" "), typed.split(" ")];
  // "Cameron Thomas" is on record as "Cam Thomas".
  const shortened = (one, word) =>
    wanted.length > 1 && word === words[0] && word.length > 2 && one.startsWith(word);
  return (
    MATCH.near +
    pairing(wanted, words, (one, word) => (shortened(one, word) ? 1 : slips(one, word)))
  );
}
