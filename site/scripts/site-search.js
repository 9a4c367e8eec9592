// The search field on every page. "/" or Ctrl+K moves to it.
import { combobox } from "./combobox.js";
import { $ } from "./page.js";
import { listPlayers, listPosts, listTeams } from "./search.js";

const input = $("form[role=search] input");
const everything = async () =>
  (await Promise.all([listPlayers(), listTeams(), listPosts()])).flat();

combobox(input, everything, (entry) => location.assign(entry.address));

addEventListener("keydown", (event) => {
  const slash = event.key === "/" && !event.target.matches("input, select, textarea");
  if (slash || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    input.focus();
  }
});
