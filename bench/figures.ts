export async function repeat<T>(runs: number, run: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let index = 0; index < runs; index++) results.push(await run(index));
  return results;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const [lower = NaN, upper = NaN] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return (lower + upper) / 2;
}

/** The smallest value that at least `share` of the values do not exceed. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const count = (value: number): string => Math.round(value).toLocaleString("en-US");
export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
export const mebibytes = (bytes: number): string => `${count(bytes / 2 ** 20)} MiB`;
export const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;
export const times = (ratio: number): string => `${Number(ratio.toFixed(2))}×`;
