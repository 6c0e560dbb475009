/** A figure with its 95% interval, which is null where the data cannot give one. */
export interface Estimate {
  value: number;
  interval: [low: number, high: number] | null;
}

/** An estimate of `count / of`. */
export interface Ratio extends Estimate {
  count: number;
  of: number;
}

const Z = 1.959964;
const TAIL = 0.025;
const RESAMPLES = 4_000;
const SEED = 20_240_101;

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Wilson's score interval. */
export function proportion(count: number, of: number): Ratio | null {
  if (of === 0) return null;
  const centre = (count + Z ** 2 / 2) / (of + Z ** 2);
  const half = (Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)) / (of + Z ** 2);
  return {
    count,
    of,
    value: count / of,
    interval: [count === 0 ? 0 : centre - half, count === of ? 1 : centre + half],
  };
}

/** Events per case, with the exact Poisson interval. Unlike a bootstrap, it does not collapse when none was seen. */
export function rate(count: number, of: number): Ratio | null {
  if (of === 0) return null;
  const low = count === 0 ? 0 : poissonMean(count - 1, 1 - TAIL);
  return { count, of, value: count / of, interval: [low / of, poissonMean(count, TAIL) / of] };
}

/** The mean at which at most `count` events have this probability. */
function poissonMean(count: number, probability: number): number {
  let low = 0;
  let high = 2 * count + 10;
  for (let step = 0; step < 50; step++) {
    const mean = (low + high) / 2;
    let logTerm = -mean;
    let atMost = Math.exp(logTerm);
    for (let events = 1; events <= count; events++) atMost += Math.exp((logTerm += Math.log(mean / events)));
    if (atMost > probability) low = mean;
    else high = mean;
  }
  return low;
}

/**
 * The sum of the values over the sum of their weights, with a percentile bootstrap over the samples. Samples that all
 * agree get no interval: resampling them would claim certainty.
 */
export function bootstrap(samples: { value: number; weight: number }[]): Estimate | null {
  // Sorted, so that the order of the cases cannot move the interval.
  const pool = samples.filter(({ weight }) => weight > 0).sort((a, b) => a.value - b.value || a.weight - b.weight);
  if (pool.length === 0) return null;
  const ratioOf = (drawn: typeof pool): number =>
    sum(drawn.map(({ value }) => value)) / sum(drawn.map(({ weight }) => weight));
  const value = ratioOf(pool);
  if (new Set(pool.map((sample) => ratioOf([sample]))).size === 1) return { value, interval: null };

  // The Park-Miller generator.
  let state = SEED;
  const draw = (): typeof pool => {
    state = (state * 48_271) % 2_147_483_647;
    const index = state % pool.length;
    return pool.slice(index, index + 1);
  };
  const ratios = Array.from({ length: RESAMPLES }, () => ratioOf(pool.flatMap(draw))).sort((a, b) => a - b);
  const cut = RESAMPLES * TAIL;
  return { value, interval: [ratios.at(cut) ?? value, ratios.at(-1 - cut) ?? value] };
}

export function mean(values: number[]): Estimate | null {
  return bootstrap(values.map((value) => ({ value, weight: 1 })));
}

/** The two-sided exact sign test: how often a fair coin splits at least this unevenly. */
export function signTest(wins: number, losses: number): number {
  const tosses = wins + losses;
  let logTerm = -tosses * Math.LN2;
  let tail = Math.exp(logTerm);
  for (let heads = 1; heads <= Math.min(wins, losses); heads++) {
    tail += Math.exp((logTerm += Math.log((tosses - heads + 1) / heads)));
  }
  return Math.min(1, 2 * tail);
}
