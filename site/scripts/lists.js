// Sorting and filtering rows that are already on the page, with the state in the address.
import { $, $$, element, language, query, setQuery } from "./page.js";
import { find, plain } from "./search.js";
import { t } from "./words.js";

const form = $("[data-list]");
const list = document.getElementById(form.dataset.list);
const rows = [...list.children];
const fields = $$("input, select", form);
const headers = $$("th[data-sort]");
const names = rows.map((row) => ({ row, text: plain($("a", row).textContent) }));
const collator = new Intl.Collator(language);
let order = "";

const typedIn = (field) => (field.type === "checkbox" && !field.checked ? "" : field.value.trim());

function sortBy(header, descending) {
  for (const other of headers) other.removeAttribute("aria-sort");
  header.ariaSort = descending ? "descending" : "ascending";
  order = (descending ? "-" : "") + header.dataset.sort;
  const isText = header.matches(".text");
  const keyed = rows.map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, key: isText ? cell.textContent : cell.dataset.value };
  });
  const compare = isText ? collator.compare : (a, b) => a - b;
  // Missing values go last, whichever way the rest runs.
  keyed.sort((a, b) => !a.key - !b.key || compare(a.key, b.key) * (descending ? -1 : 1));
  list.replaceChildren();
  list.append(...keyed.map(({ row }) => row));
}

function filter() {
  const state = Object.fromEntries(fields.map((field) => [field.name, typedIn(field)]));
  const { q: typed, all, ...wanted } = state;
  setQuery({ ...state, sort: order });
  const named = typed && new Set(find(names, typed, Infinity).map(({ row }) => row));
  for (const row of rows) {
    const fits = ([name, value]) => !value || row.dataset[name]?.split("|").includes(value);
    const listed = all || !("unranked" in row.dataset);
    row.hidden = !(listed && Object.entries(wanted).every(fits) && (!named || named.has(row)));
  }
  $("output", form)?.replaceChildren(
    t("script.rows", { n: rows.filter((row) => !row.hidden).length }),
  );
}

// The board's file has a line for each of the page's rows, starting with the player's id.
async function downloadAsFiltered(event) {
  event.preventDefault();
  const { href, download } = event.currentTarget;
  const reply = await fetch(href).catch(() => null);
  if (!reply?.ok) return location.assign(href);
  const [header, ...lines] = (await reply.text()).trimEnd().split("\n");
  const byId = new Map(lines.map((line) => [line.split(",", 1)[0], line]));
  const shown = $$("tr:not([hidden]) a", list).map((link) =>
    byId.get(link.pathname.split("/").at(-2)),
  );
  const file = new Blob([`${[header, ...shown].join("\n")}\n`], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download }).click();
}

// Coming back, the browser would restore the place before the rows are filtered.
function keepPlace() {
  const key = () => `place ${location.pathname}${location.search}`;
  try {
    const [{ type }] = performance.getEntriesByType("navigation");
    const place = sessionStorage.getItem(key());
    if (place && type !== "navigate") scrollTo(0, Number(place));
    addEventListener("pagehide", () => sessionStorage.setItem(key(), scrollY));
    history.scrollRestoration = "manual";
  } catch {
    // With storage blocked, the browser's own guess stands.
  }
}

const given = query();
// The other fields keep whatever a reader chose while this script was on its way.
for (const field of fields.filter(({ name }) => given.has(name))) {
  if (field.type === "checkbox") field.checked = true;
  else field.value = given.get(field.name);
  if (field.selectedIndex < 0) field.value = "";
}
for (const header of headers) {
  header.replaceChildren(element("button", { type: "button" }, header.textContent));
  header.addEventListener("click", () => {
    sortBy(header, header.ariaSort ? header.ariaSort === "ascending" : !header.matches(".text"));
    filter();
  });
  const sort = given.get("sort") ?? "";
  if (sort.replace(/^-/, "") === header.dataset.sort) sortBy(header, sort.startsWith("-"));
}
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
$("[data-as-filtered]")?.addEventListener("click", downloadAsFiltered);
filter();
keepPlace();
