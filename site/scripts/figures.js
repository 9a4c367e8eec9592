// Draws the charts that a page lists, one at a time so that the page stays responsive.
import { draw, loadModule, loadPlotly, offerImage, withRetry } from "./charts.js";
import { $, $$, loadJson } from "./page.js";

// `data-draw="court"` hands the box and its data to the default export of court.js.
const drawerOf = async ({ dataset }) =>
  dataset.draw ? (await loadModule(dataset.draw)).default : draw;

$$(".picture").forEach(offerImage);
for (const box of $$(".chart[data-src]")) {
  await withRetry(box, async () => {
    const [drawer, found] = await Promise.all([
      drawerOf(box),
      loadJson(box.dataset.src),
      loadPlotly(),
    ]);
    await drawer(box, found);
    const field = $(".finder input", box.parentElement);
    if (field) (await loadModule("chart-finder")).finder(field, box, found);
  });
  await new Promise((next) => setTimeout(next));
}
