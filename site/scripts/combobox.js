// A text field with a list of matches, for the mouse and the keyboard (the ARIA combobox pattern).
import { element } from "./page.js";
import { find } from "./search.js";
import { t } from "./words.js";

// `onPick` gets the chosen entry, and `onMiss` a text that was entered and matches nothing.
export function combobox(input, loadEntries, onPick, { onMiss, tabPicks = false } = {}) {
  const id = `options-${input.name}`;
  const list = element("ul", {
    id,
    class: "options",
    role: "listbox",
    "aria-label": t("script.results"),
  });
  const announcer = element("span", { class: "announcer", "aria-live": "polite" });
  input.closest(".search").append(list, announcer);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", id);
  // Null when the entries could not be loaded.
  let matches = [];
  let current = 0;
  let searching;

  function open(isOpen) {
    list.hidden = !isOpen;
    input.ariaExpanded = isOpen;
    if (!isOpen) input.removeAttribute("aria-activedescendant");
  }

  function highlight(index) {
    if (!matches?.length) return input.removeAttribute("aria-activedescendant");
    current = (index + matches.length) % matches.length;
    for (const option of list.children) option.ariaSelected = option === list.children[current];
    input.setAttribute("aria-activedescendant", list.children[current].id);
    list.children[current].scrollIntoView({ block: "nearest" });
  }

  function pick(entry) {
    open(false);
    input.value = announcer.textContent = "";
    matches = [];
    onPick(entry);
  }

  function option(attributes, onClick, label, detail = "") {
    const item = element(
      "li",
      { role: "option", ...attributes },
      label,
      element("small", {}, detail),
    );
    item.onclick = onClick;
    return item;
  }

  function options() {
    if (!matches) return [option({}, search, t("script.failed"), t("script.retry"))];
    if (!matches.length) return [option({ "aria-disabled": true }, null, t("script.no_results"))];
    return matches.map((entry, place) =>
      option({ id: `${id}-${place}` }, () => pick(entry), entry.label, entry.detail),
    );
  }

  function summary() {
    if (!matches) return t("script.failed");
    return matches.length ? t("script.matches", { n: matches.length }) : t("script.no_results");
  }

  async function showMatches() {
    const typed = input.value;
    const entries = await loadEntries().catch(() => null);
    if (typed !== input.value) return;
    matches = entries && find(entries, typed);
    current = 0;
    list.replaceChildren(...options());
    announcer.textContent = typed.trim() && summary();
    open(typed.trim() !== "" && document.activeElement === input);
    if (!list.hidden) highlight(0);
  }

  function search() {
    searching = showMatches();
    return searching;
  }

  async function choose() {
    await searching;
    if (!matches) await search();
    if (!input.value.trim() || !matches) return;
    if (matches.length) return pick(matches[current]);
    if (!onMiss) return;
    open(false);
    onMiss(input.value.trim());
  }

  async function move(step) {
    await searching;
    if (!matches?.length) return;
    open(true);
    highlight(current + step);
  }

  open(false);
  for (const event of ["input", "focus"]) input.addEventListener(event, search);
  if (document.activeElement === input) search();
  input.addEventListener("blur", () => open(false));
  // Keeps the focus in the field, so that the list is still there for the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const action = { ArrowDown: () => move(1), ArrowUp: () => move(-1), Enter: choose }[event.key];
    if (event.isComposing) return;
    if (event.key === "Escape") open(false);
    if (event.key === "Tab" && tabPicks) choose();
    if (!action) return;
    event.preventDefault();
    action();
  });
}
