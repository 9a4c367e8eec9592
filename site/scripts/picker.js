// Choosing players by name, as the compare and "Is it real?" pages do.
import { COLOURS } from "./career.js";
import { combobox } from "./combobox.js";
import { $, element, loadJson, root } from "./page.js";
import { listPlayers } from "./search.js";
import { t } from "./words.js";

export const guessBadge = () => element("span", { class: "badge" }, t("script.guess"));

// The list's label tells namesakes apart, so it replaces the name.
const loadPlayer = async ({ id, label }) => ({
  ...(await loadJson(`${root}data/players/${id}.json`)),
  name: label,
});

// Calls `show(players, settled)` at first and after each change to the form. `settled` is false
// while a name that the reader gave has no player. When data is missing, nothing is answered.
export function picker(form, { ids: given, most, shot }, show) {
  const { pick: field, shot: shots } = form.elements;
  const notice = $("#notice");
  let ids = [...new Set(given)].filter(Boolean);
  let latest;

  const setFull = (full) =>
    Object.assign(field, { disabled: full, placeholder: full ? t("script.full", { most }) : "" });

  function chip({ id, label }, slot) {
    const attributes = {
      class: "button",
      "aria-label": t("script.remove", { name: label }),
      style: `--colour:var(--${COLOURS[slot]})`,
    };
    const button = element("button", attributes, label);
    button.addEventListener("click", () => {
      choose(ids.filter((other) => other !== id));
      setFull(false);
      field.focus();
    });
    return element("li", {}, button);
  }

  function offerRetry() {
    const retry = element("button", { type: "button", class: "button" }, t("script.retry"));
    retry.addEventListener("click", refresh);
    notice.replaceChildren(t("script.failed"), " ", retry);
  }

  async function load() {
    const listed = ids.length ? await listPlayers() : [];
    const known = ids.flatMap((id) => listed.filter((entry) => entry.id === id));
    const stranger = known.length < ids.length;
    const chosen = known.slice(0, most);
    ids = chosen.map(({ id }) => id);
    $("#chosen").replaceChildren(...chosen.map(chip));
    setFull(most > 1 && chosen.length === most);
    return { stranger, players: await Promise.all(chosen.map(loadPlayer)) };
  }

  async function refresh() {
    const loading = load().catch(() => null);
    latest = loading;
    const found = await loading;
    if (loading !== latest) return;
    $("#answer").hidden = !found;
    if (!found) return offerRetry();
    notice.replaceChildren(found.stranger ? t("script.stranger") : "");
    show(found.players, !found.stranger && !field.value.trim());
  }

  function choose(chosen) {
    ids = [...new Set(chosen)];
    refresh();
  }

  combobox(field, listPlayers, ({ id }) => choose(most === 1 ? [id] : [...ids, id]), {
    onMiss: (name) => notice.replaceChildren(t("script.not_found", { name })),
    tabPicks: true,
  });
  if ([...shots.options].some(({ value }) => value === shot)) shots.value = shot;
  form.addEventListener("input", refresh);
  form.addEventListener("submit", (event) => event.preventDefault());
  refresh();
}
