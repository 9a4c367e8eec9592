// Starts whatever the page has a place for, and loads nothing else.
import "./choices.js";
import { $, $$, attachQuery } from "./page.js";

const features = {
  ".chart[data-src], .picture": () => import("./figures.js"),
  "form[role=search]": () => import("./site-search.js"),
  "[data-list]": () => import("./lists.js"),
  "#compare": () => import("./compare.js"),
  "#calculator": () => import("./calculator.js"),
  ".math": () => import("./maths.js"),
};
for (const [selector, load] of Object.entries(features)) if ($(selector)) load();

attachQuery();

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of $$("details.menu[open]")) {
    if (menu.contains(document.activeElement)) $("summary", menu).focus();
    menu.open = false;
  }
});

for (const button of $$("[data-copy]")) {
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(source.textContent.replace(/ +/g, " "));
      button.textContent = button.dataset.done;
    } catch {
      getSelection().selectAllChildren(source);
    }
  });
}
