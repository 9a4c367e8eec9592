// A text field with a list of matches, for the mouse and the keyboard (the ARIA combobox pattern).
import { element } from "./page.js";
import { find } from "./search.js";
import { t } from "./words.js";

export function combobox(input, loadEntries, onPick) {
  const id = `options-${input.name}`;
  const list = element("ul", { id, class: "options", role: "listbox", "aria-label": t("script.results") });
  input.closest(".search").append(list);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", id);
  let matches = [];
  let current = 0;
  let searching;

  function open(isOpen) {
    list.hidden = !isOpen;
    input.ariaExpanded = isOpen;
    if (!isOpen) input.removeAttribute("aria-activedescendant");
  }

  function highlight(index) {
    if (!matches.length) return input.removeAttribute("aria-activedescendant");
    current = (index + matches.length) % matches.length;
    [...list.children].forEach((option, place) => (option.ariaSelected = place === current));
    input.setAttribute("aria-activedescendant", list.children[current].id);
    list.children[current].scrollIntoView({ block: "nearest" });
  }

  function pick(entry) {
    open(false);
    input.value = "";
    matches = [];
    onPick(entry);
  }

  function optionFor(entry, place) {
    const option = element("li", { role: "option", id: `${id}-${place}` }, entry.label, element("small", {}, entry.detail));
    option.addEventListener("click", () => pick(entry));
    return option;
  }

  async function search() {
    const typed = input.value;
    const found = await loadEntries().then((entries) => find(entries, typed)).catch(() => null);
    if (typed !== input.value) return;
    matches = found ?? [];
    const nothing = element("li", { role: "option", "aria-disabled": true }, t(found ? "script.no_results" : "script.failed"));
    list.replaceChildren(...(matches.length ? matches.map(optionFor) : [nothing]));
    open(typed.trim() !== "" && document.activeElement === input);
    if (!list.hidden) highlight(0);
  }

  open(false);
  for (const event of ["input", "focus"]) input.addEventListener(event, () => (searching = search()));
  if (document.activeElement === input) searching = search();
  input.addEventListener("blur", () => open(false));
  // Keeps the focus in the field, so that the list is still there for the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", async (event) => {
    if (event.key === "Escape") open(false);
    if (!["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    await searching;
    if (!matches.length) return;
    if (event.key === "Enter") return pick(matches[current]);
    open(true);
    highlight(current + (event.key === "ArrowDown" ? 1 : -1));
  });
}
