// Choosing a code annotation's number, in the code or in the list, marks its lines and its note.
import { $, $$ } from "./page.js";

for (const number of $$("[data-target-annotation]")) {
  const { targetCell: cell, targetAnnotation: place } = number.dataset;
  const note = $(`[data-code-cell="${cell}"][data-code-annotation="${place}"]`);
  if (!note) continue;
  const lines = note.dataset.codeLines
    .split(",")
    .map((line) => document.getElementById(`${cell}-${line}`));
  number.addEventListener("click", () => {
    const wasMarked = note.matches(".marked");
    for (const other of $$(".prose .marked")) other.classList.remove("marked");
    if (!wasMarked) for (const node of [note, ...lines]) node.classList.add("marked");
  });
}
