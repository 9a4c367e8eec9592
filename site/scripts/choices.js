// The reader's theme and language, which hold from one page and one visit to the next.
import { $, $$, query, setQuery } from "./page.js";

const { dataset } = document.documentElement;

// With storage blocked, a choice lasts for this page only.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function applyTheme(theme) {
  if (!theme || theme === dataset.theme) return;
  dataset.theme = theme;
  dispatchEvent(new Event("themechange"));
}

$("button.theme").addEventListener("click", () => {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const dark = dataset.theme === "auto" ? prefersDark : dataset.theme === "dark";
  applyTheme(dark ? "light" : "dark");
  withStorage((storage) => storage.setItem("theme", dataset.theme));
});

// A page in the back/forward cache, or in another tab, ran its scripts before the choice was made.
for (const event of ["pageshow", "storage"]) {
  addEventListener(event, () => applyTheme(withStorage((storage) => storage.getItem("theme"))));
}

const translations = $$("a[hreflang][data-keeps-query]");
// A heading's anchor is made of its words, so a translation finds it by its place in the post.
const headings = $$("article.prose :is(h2, h3)[id]");

function attachAnchor() {
  const kept = query();
  const place = headings.findIndex(({ id }) => `#${encodeURI(id)}` === location.hash);
  if (place >= 0) kept.set("heading", place + 1);
  for (const link of translations) {
    link.hash = location.hash;
    link.search = place >= 0 ? kept : location.search;
  }
}

function goToHeading() {
  const { heading, ...rest } = Object.fromEntries(query());
  if (!heading) return;
  setQuery(rest);
  const twin = headings[heading - 1];
  const named = headings.some(({ id }) => `#${encodeURI(id)}` === location.hash);
  if (twin && !named) location.replace(`#${twin.id}`);
}

for (const event of ["hashchange", "querychange"]) addEventListener(event, attachAnchor);
for (const link of translations) {
  // The root page reads this.
  const remember = () => withStorage((storage) => storage.setItem("language", link.hreflang));
  for (const event of ["click", "auxclick"]) link.addEventListener(event, remember);
}
goToHeading();
