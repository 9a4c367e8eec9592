// What a run of shots says about a shooter, and whether it is real.
import { beliefOf, luckRange, update } from "./posterior.js";
import { interval } from "./words.js";

// Words compare figures as they are printed, so that the two never disagree.
const printed = (rate) => Math.round(rate * 1000);
const sideOf = (rate, { lower, upper }) => {
  if (printed(rate) > printed(upper)) return "above";
  return printed(rate) < printed(lower) ? "below" : "within";
};

export const recordHolds = ({ career_made, career_attempts }, made, attempts) =>
  made <= career_made && attempts - made <= career_attempts - career_made;

// `shooter` is a shot of a player's file. A run on record is in that estimate, and moves nothing.
export function weighRun(shooter, { made, attempts, onRecord }, fewAttempts) {
  const belief = beliefOf(shooter);
  // A player's published figures take the place of the grid's, which may round the other way.
  const before = { ...update(belief, 0, 0, interval), ...shooter };
  const after = onRecord ? before : update(belief, made, attempts, interval);
  const behind = shooter.career_attempts + (onRecord ? 0 : attempts);
  const guess = shooter.evidence !== "estimate" && (onRecord || behind < fewAttempts);
  const raw = made / attempts;
  const [least, most] = luckRange(after.mean, attempts, interval);
  const run = { before, after, guess, raw, least, most, lucky: least <= made && made <= most };
  return { ...run, verdict: verdictOn(run) };
}

function verdictOn({ before, after, guess, raw }) {
  const side = sideOf(raw, after);
  if (side === "within") return guess ? "too_few" : "fits";
  // Part of a run is real when the new interval has left the old estimate behind.
  const moved = !guess && sideOf(before.mean, after) !== "within";
  return moved ? `partly_${side}` : side;
}
