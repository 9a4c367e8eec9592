// Beliefs about skill, on a grid over the logit. Tests hold these to the Python model.
const POINTS = 2001;

const rateOf = (logit) => 1 / (1 + Math.exp(-logit));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const grid = (low, high) =>
  Array.from({ length: POINTS }, (_, step) => low + ((high - low) * step) / (POINTS - 1));

function normalised(logs) {
  const peak = logs.reduce((highest, log) => Math.max(highest, log));
  const heights = logs.map((log) => Math.exp(log - peak));
  const total = sum(heights);
  return heights.map((height) => height / total);
}

const weightsOn = (logits, logDensity) => normalised(logits.map(logDensity));

// The share of the weight below each point, counting half of the point's own.
function cumulative(weights) {
  let below = 0;
  return weights.map((weight) => {
    below += weight;
    return below - weight / 2;
  });
}

export const beliefOf = ({ logit_mean, logit_sd }) => [logit_mean, logit_sd];

const normal = (mean, sd) => (logit) => -0.5 * ((logit - mean) / sd) ** 2;

export function update([mean, sd], made, attempts, interval) {
  const logDensity = (logit) =>
    normal(mean, sd)(logit) + made * logit - attempts * Math.log1p(Math.exp(logit));
  // A first pass finds where the belief lies, so that the second is fine enough for any sample.
  const wide = grid(-15, 15);
  const held = weightsOn(wide, logDensity).flatMap((weight, place) =>
    weight > 1e-12 ? [wide[place]] : [],
  );
  const step = wide[1] - wide[0];
  const logits = grid(held[0] - step, held.at(-1) + step);
  const weights = weightsOn(logits, logDensity);
  const below = cumulative(weights);
  const quantile = (share) => {
    const after = below.findIndex((value) => value >= share);
    const part = (share - below[after - 1]) / (below[after] - below[after - 1]);
    return rateOf(logits[after - 1] + part * (logits[1] - logits[0]));
  };
  const rates = logits.map(rateOf);
  return {
    mean: sum(rates.map((rate, place) => rate * weights[place])),
    lower: quantile((1 - interval) / 2),
    upper: quantile((1 + interval) / 2),
    rates,
    density: rates.map(
      (rate, place) => weights[place] / ((logits[1] - logits[0]) * rate * (1 - rate)),
    ),
  };
}

// For each [mean, sd], the chance that its skill is the highest of them all.
export function chancesOfBest(beliefs) {
  const ends = beliefs.flatMap(([mean, sd]) => [mean - 7 * sd, mean + 7 * sd]);
  const logits = grid(Math.min(...ends), Math.max(...ends));
  const weights = beliefs.map(([mean, sd]) => weightsOn(logits, normal(mean, sd)));
  const below = weights.map(cumulative);
  return weights.map((own, player) => {
    const others = below.filter((_, other) => other !== player);
    return sum(
      own.map((weight, place) => others.reduce((chance, other) => chance * other[place], weight)),
    );
  });
}

// The fewest and the most makes that luck usually gives a shooter of this rate, as models/luck.py.
export function luckRange(rate, attempts, interval) {
  const logs = [0];
  for (let made = 0; made < attempts; made++) {
    logs.push(logs[made] + Math.log(((attempts - made) / (made + 1)) * (rate / (1 - rate))));
  }
  let total = 0;
  const atMost = normalised(logs).map((weight) => (total += weight));
  return [(1 - interval) / 2, (1 + interval) / 2].map((share) =>
    atMost.findIndex((chance) => chance >= share),
  );
}
