// What every post has: heading links, copy buttons, a cue under wide tables, and folds that print.
import { $, $$, element } from "./page.js";
import { t } from "./words.js";

for (const heading of $$(".prose :is(h2, h3, h4)[id]")) {
  const label = t("script.post.link", { heading: heading.textContent.trim() });
  heading.append(
    element("a", { class: "heading-link", href: `#${heading.id}`, "aria-label": label }),
  );
}

function typedText(code) {
  const copy = code.cloneNode(true);
  for (const number of $$(".code-annotation-anchor", copy)) number.remove();
  return copy.textContent;
}

for (const code of $$(".prose pre > code")) {
  const button = element(
    "button",
    { type: "button", class: "button", "aria-live": "polite" },
    t("script.post.copy"),
  );
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(typedText(code));
      button.textContent = t("script.post.copied");
      setTimeout(() => (button.textContent = t("script.post.copy")), 2000);
    } catch {
      getSelection().selectAllChildren(code);
    }
  });
  const block = code.parentElement;
  const holder = element("div", { class: "copyable" });
  block.replaceWith(holder);
  block.tabIndex = 0;
  holder.append(block, button);
}

for (const scroller of $$(".prose .scroll")) {
  const cue = element("p", { class: "fine swipe-cue", hidden: "" }, t("swipe"));
  scroller.after(cue);
  new ResizeObserver(() => (cue.hidden = scroller.scrollWidth <= scroller.clientWidth)).observe(
    scroller,
  );
}

let openedToPrint = [];
addEventListener("beforeprint", () => {
  openedToPrint.push(...$$(".prose details:not([open])"));
  for (const fold of openedToPrint) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of openedToPrint) fold.open = false;
  openedToPrint = [];
});

if ($(".panel-tabset")) import("./tabs.js");
if ($(".code-annotation-anchor")) import("./annotations.js");
