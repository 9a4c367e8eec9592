// Draws the charts that a page lists, one at a time and after its text has loaded.
import { careerFigure } from "./career.js";
import { draw } from "./charts.js";
import { $$, element, loadJson } from "./page.js";
import { t } from "./words.js";

for (const box of $$(".chart[data-src]")) {
  try {
    const found = await loadJson(box.dataset.src);
    const shot = box.dataset.career;
    await draw(box, shot ? careerFigure(found.shots[shot]) : found);
  } catch (error) {
    box.replaceChildren(element("p", { class: "note" }, t("script.failed")));
    console.error(error);
  }
  await new Promise((next) => setTimeout(next));
}
