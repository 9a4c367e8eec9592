// Messages and numbers in the reader's language, as publish/formats.py writes them.
import { language } from "./page.js";

export const { interval } = window.smallsample;
const { words } = window.smallsample;

// Making every Intl object at load would hold up a page's first chart.
function onFirstUse(make) {
  let made;
  return () => (made ??= make());
}

function numbers(digits, style) {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const writer = onFirstUse(
    () => new Intl.NumberFormat(language, { style, useGrouping: "always", ...places }),
  );
  return (value) => writer().format(value).replace("-", "−");
}

const days = onFirstUse(
  () => new Intl.DateTimeFormat(language, { dateStyle: "medium", timeZone: "UTC" }),
);
const plurals = onFirstUse(() => new Intl.PluralRules(language));

export const percent = [0, 1, 2].map((digits) => numbers(digits, "percent"));

export const formats = {
  text: String,
  int: numbers(0),
  num1: numbers(1),
  pct: percent[1],
  pct0: percent[0],
  day: (value) => days().format(new Date(value)),
  chance(value) {
    if (value < 0.01) return `<${percent[0](0.01)}`;
    return value > 0.99 ? `>${percent[0](0.99)}` : percent[0](value);
  },
};

export function t(key, values = {}) {
  const found = words[key];
  const message =
    typeof found === "string" ? found : (found[plurals().select(values.n)] ?? found.other);
  // A style that is no format is a form of a shot's name, as in {shot:inline}.
  const write = (_, name, style = "text") =>
    formats[style]?.(values[name]) ?? t(`shot.${values[name]}.${style}`);
  return message.replace(/\{(\w+)(?::(\w+))?\}/g, write);
}
