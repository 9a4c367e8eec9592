// The "Is it real?" page.
import { draw } from "./charts.js";
import { $, query, say, setQuery } from "./page.js";
import { guessBadge, picker } from "./picker.js";
import { recordHolds, weighRun } from "./runs.js";
import { formats, interval, t } from "./words.js";

const MOST_ATTEMPTS = 100_000;
const form = $("#calculator");
const fields = form.elements;
const newcomers = JSON.parse(form.dataset.newcomer);
const given = query();
// A link that names only a player opens on that player's latest season.
let wantsLatest = given.has("player") && !given.has("made") && !given.has("attempts");

function newcomerAt(shot) {
  const [logit_mean, logit_sd] = newcomers[shot];
  return { logit_mean, logit_sd, evidence: "guess", career_attempts: 0 };
}

function refusal(player, { shot, made, attempts, onRecord }) {
  const shooter = player?.shots[shot];
  if (shooter?.evidence === "none") return t("script.calculator.none", { name: player.name, shot });
  const whole = (count) => Number.isInteger(count) && count >= 0 && count <= MOST_ATTEMPTS;
  if (!whole(made) || !whole(attempts))
    return t("script.calculator.whole", { most: MOST_ATTEMPTS });
  if (made > attempts) return t("script.calculator.too_many");
  if (!attempts) return t("script.calculator.no_attempts");
  if (!onRecord || recordHolds(shooter, made, attempts)) return null;
  return t("script.calculator.not_on_record", {
    ...shooter,
    name: player.name,
    shot,
    made,
    attempts,
  });
}

function explanation(player, { attempts, onRecord }, run) {
  const { before, after, verdict, guess, lucky } = run;
  const who = player
    ? `${onRecord ? "recorded" : "new"}.${player.current ? "now" : "then"}`
    : "newcomer";
  const values = {
    ...run,
    ...after,
    before: before.mean,
    n: attempts,
    interval,
    name: player?.name,
    season: player?.last_season,
  };
  const explainsLuck = verdict === "above" || verdict === "below";
  const sentences = [who, guess && "guess", explainsLuck && (lucky ? "luck" : "beyond_luck")];
  return sentences
    .filter(Boolean)
    .map((key) => t(`script.calculator.${key}`, values))
    .join(" ");
}

function hill({ rates, density }, name, colour) {
  const peak = Math.max(...density);
  const kept = (_, place) => place % 8 === 0 && density[place] > peak / 500;
  return {
    x: rates.filter(kept),
    y: density.filter(kept),
    name,
    mode: "lines",
    hoverinfo: "skip",
    fill: "tozeroy",
    fillcolor: `var(--${colour}-band)`,
    line: { color: `var(--${colour})`, width: 2 },
  };
}

function figure({ before, after, raw }, onRecord) {
  const typed = {
    x: [raw],
    y: [0],
    name: t("script.typed"),
    mode: "markers",
    cliponaxis: false,
    marker: { symbol: "circle-open", size: 12, color: "var(--raw)", line: { width: 2 } },
    hovertemplate: "%{x:.1%}<extra></extra>",
  };
  const hills = onRecord
    ? [hill(after, t("script.career.estimate"), "accent")]
    : [hill(before, t("script.before"), "contrast"), hill(after, t("script.after"), "accent")];
  return {
    data: [...hills, typed],
    layout: {
      xaxis: {
        title: t("script.skill_axis"),
        tickformat: ".0%",
        showgrid: false,
        ticklabelstandoff: 8,
      },
      yaxis: { visible: false, rangemode: "nonnegative" },
    },
  };
}

function fillLatest({ seasons }) {
  const place = seasons.attempts.findLastIndex((attempts) => attempts > 0);
  if (place < 0) return;
  for (const name of ["made", "attempts"]) fields[name].value = seasons[name][place];
}

function answer(verdict, reasons = "") {
  say($("#verdict"), verdict);
  say($("#reasons"), reasons);
  $("#result").hidden = !reasons;
}

function show([player], settled) {
  const shot = fields.shot.value;
  if (player && wantsLatest) fillLatest(player.shots[shot]);
  wantsLatest = false;
  const onRecord = Boolean(player) && fields.run.value !== "new";
  const typed = {
    shot,
    onRecord,
    made: fields.made.valueAsNumber,
    attempts: fields.attempts.valueAsNumber,
  };
  $("#run").hidden = !player;
  setQuery({
    player: player?.id,
    shot,
    made: fields.made.value,
    attempts: fields.attempts.value,
    run: player && !onRecord && "new",
  });
  const refused = settled ? refusal(player, typed) : t("script.calculator.unsettled");
  if (refused) return answer(refused);

  const run = weighRun(player?.shots[shot] ?? newcomerAt(shot), typed, Number(form.dataset.few));
  answer(t(`script.calculator.verdict.${run.verdict}`, run), explanation(player, typed, run));
  $("#caption").textContent = t(`script.calculator.caption.${player ? "player" : "newcomer"}`, {
    ...typed,
    name: player?.name,
  });
  $("#before").parentElement.hidden = onRecord;
  $("#before").textContent = formats.pct(run.before.mean);
  $("#raw").textContent = formats.pct(run.raw);
  $("#after").textContent = formats.pct(run.after.mean);
  $("#after-label").replaceChildren(
    t(onRecord ? "script.career.estimate" : "script.after"),
    ...(run.guess ? [" ", guessBadge()] : []),
  );
  draw($("#belief"), figure(run, onRecord));
}

for (const name of ["made", "attempts"]) fields[name].value = given.get(name) ?? fields[name].value;
fields.run.value ||= given.get("run") === "new" ? "new" : "recorded";
picker(form, { ids: given.getAll("player"), most: 1, shot: given.get("shot") }, show);
