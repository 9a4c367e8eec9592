// Choosing players by name, as the compare and "Is it real?" pages do.
import { COLOURS } from "./career.js";
import { combobox } from "./combobox.js";
import { $, element, loadJson, root } from "./page.js";
import { listPlayers } from "./search.js";
import { t } from "./words.js";

export const beliefOf = ({ logit_mean, logit_sd }) => [logit_mean, logit_sd];

const loadPlayer = (id) => loadJson(`${root}data/players/${id}.json`);

// Calls `onChange` with the chosen players, at first and after each change to the form.
export async function picker(form, { ids, most, shot }, onChange) {
  const known = new Set(ids.length ? (await listPlayers()).map(({ id }) => id) : []);
  let chosen = await Promise.all([...new Set(ids)].filter((id) => known.has(id)).slice(0, most).map(loadPlayer));

  function chip(player, slot) {
    const label = t("script.remove", player);
    const button = element("button", { class: "button", "aria-label": label, style: `--colour:var(--${COLOURS[slot]})` }, player.name);
    button.addEventListener("click", () => {
      choose(chosen.filter((other) => other !== player));
      form.elements.pick.focus();
    });
    return element("li", {}, button);
  }

  function choose(players) {
    chosen = players;
    $("#chosen").replaceChildren(...chosen.map(chip));
    onChange(chosen);
  }

  combobox(form.elements.pick, listPlayers, async ({ id }) => {
    const player = await loadPlayer(id);
    const others = most === 1 ? [] : chosen.filter((other) => other !== player);
    choose([...others, player].slice(0, most));
  });
  form.elements.shot.value = [...form.querySelectorAll("[name=shot]")].find(({ value }) => value === shot)?.value ?? form.elements.shot.value;
  form.addEventListener("input", ({ target }) => target.name !== "pick" && onChange(chosen));
  form.addEventListener("submit", (event) => event.preventDefault());
  choose(chosen);
}
