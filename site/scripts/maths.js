// Typesets the TeX that Quarto leaves in a post.
import { $$, loadScript } from "./page.js";

await loadScript("katex/katex.min.js");
for (const formula of $$(".math")) {
  const displayMode = formula.matches(".display");
  katex.render(formula.textContent, formula, { displayMode, throwOnError: false, strict: false });
  // A long formula scrolls, and the keyboard must be able to reach it.
  if (displayMode) formula.tabIndex = 0;
}
