// Starts whatever the page has a place for, and loads nothing else.
import { $, $$, attachQuery, loadPlotly } from "./page.js";

const features = {
  ".chart[data-src]": () => Promise.all([loadPlotly(), import("./figures.js")]),
  "form[role=search]": () => import("./site-search.js"),
  "[data-list]": () => import("./lists.js"),
  "#compare": () => import("./compare.js"),
  "#calculator": () => import("./calculator.js"),
  ".math": () => import("./maths.js"),
};
for (const [selector, load] of Object.entries(features)) if ($(selector)) load();

attachQuery();

$("button.theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const dark = dataset.theme === "auto" ? prefersDark : dataset.theme === "dark";
  dataset.theme = dark ? "light" : "dark";
  dispatchEvent(new Event("themechange"));
  try {
    localStorage.theme = dataset.theme;
  } catch {
    // With storage blocked, the choice lasts for this page only.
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
