// Quarto's tabsets, whose own script needs Bootstrap to keep a `group` in step.
import { $$ } from "./page.js";

const TABS = ":scope > ul > li > a";
const panelOf = (tab) => document.getElementById(tab.hash.slice(1));

function show(tabset, chosen) {
  for (const tab of $$(TABS, tabset)) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    // A panel hidden in this way keeps its width for diagrams, and a link or a search can open it.
    panelOf(tab).hidden = tab === chosen ? false : "until-found";
  }
}

function choose(tabset, chosen) {
  show(tabset, chosen);
  const { group } = tabset.dataset;
  for (const other of $$(".panel-tabset").filter((one) => group && one.dataset.group === group)) {
    const namesake = $$(TABS, other).find((tab) => tab.textContent === chosen.textContent);
    if (namesake) show(other, namesake);
  }
}

for (const tabset of $$(".panel-tabset")) {
  const tabs = $$(TABS, tabset);
  for (const [place, tab] of tabs.entries()) {
    const panel = panelOf(tab);
    tab.closest("ul").role = "tablist";
    tab.parentElement.role = "presentation";
    Object.assign(tab, { role: "tab", id: `${panel.id}-tab` }).setAttribute(
      "aria-controls",
      panel.id,
    );
    Object.assign(panel, { role: "tabpanel" }).setAttribute("aria-labelledby", tab.id);
    panel.dataset.name = tab.textContent;
    panel.addEventListener("beforematch", () => show(tabset, tab));
    tab.addEventListener("click", (event) => {
      event.preventDefault();
      choose(tabset, tab);
    });
    tab.addEventListener("keydown", (event) => {
      const places = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1, " ": place };
      if (!(event.key in places)) return;
      event.preventDefault();
      const next = tabs.at(places[event.key] % tabs.length);
      choose(tabset, next);
      next.focus();
    });
  }
  const linked = document.getElementById(location.hash.slice(1));
  const usual = tabs.find((tab) => "tabbyDefault" in tab.dataset) ?? tabs[0];
  show(tabset, tabs.find((tab) => panelOf(tab).contains(linked)) ?? usual);
}
