import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mean, proportion, rate, signTest, sum, type Estimate } from "./intervals";

const SEEDED = { seed: 3, numRuns: 30 };
const ends = (estimate: Estimate | null) => estimate?.interval ?? [NaN, NaN];
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));
const counts = fc.integer({ min: 1, max: 2_000 }).chain((of) => fc.tuple(fc.nat(of), fc.constant(of)));

describe("intervals", () => {
  it("agree with textbook values", () => {
    expect(ends(proportion(5, 10))).toEqual(near(0.2366, 0.7634));
    expect(ends(proportion(0, 10))).toEqual(near(0, 0.2775));
    expect(ends(rate(0, 1))).toEqual(near(0, 3.6889));
    expect(ends(rate(10, 2))).toEqual(near(4.7954 / 2, 18.3904 / 2));
    expect([signTest(0, 0), signTest(5, 0), signTest(1, 9)]).toEqual(near(1, 0.0625, 0.0215));
  });

  it("claim nothing without data, or without spread", () => {
    expect([proportion(0, 0), rate(0, 0), mean([])]).toEqual([null, null, null]);
    expect(mean([2, 2])).toEqual({ value: 2, interval: null });
  });

  it.each([proportion, rate])("hold the estimate, and narrow with more data (%o)", (estimate) => {
    const property = fc.property(counts, ([count, of]) => {
      const [low, high] = ends(estimate(count, of));
      const [laterLow, laterHigh] = ends(estimate(count * 4, of * 4));
      return 0 <= low && low <= count / of && count / of <= high && laterHigh - laterLow < high - low;
    });
    fc.assert(property, SEEDED);
  });

  it("give a proportion and its complement mirrored ends", () => {
    const property = fc.property(counts, ([count, of]) => {
      const [low, high] = ends(proportion(count, of));
      expect(ends(proportion(of - count, of))).toEqual(near(1 - high, 1 - low));
    });
    fc.assert(property, SEEDED);
  });

  it("cover a true rate at least 95% of the time", () => {
    const intervals = Array.from({ length: 80 }, (_, count) => ends(rate(count, 1)));
    const property = fc.property(fc.double({ min: 0.01, max: 30, noNaN: true }), (truth) => {
      let chance = Math.exp(-truth);
      const covered = intervals.map(([low, high], count) => {
        if (count > 0) chance *= truth / count;
        return low <= truth && truth <= high ? chance : 0;
      });
      return sum(covered) >= 0.95;
    });
    fc.assert(property, SEEDED);
  });

  it("bootstrap around the mean and within the data, in any order", () => {
    const samples = fc.uniqueArray(fc.integer({ min: -99, max: 99 }), { minLength: 2, maxLength: 10 });
    const property = fc.property(samples, (values) => {
      const [low, high] = ends(mean(values));
      const ordered = [Math.min(...values), low, sum(values) / values.length, high, Math.max(...values)];
      expect(ordered).toEqual(ordered.toSorted((a, b) => a - b));
      expect(mean(values.toReversed())).toEqual(mean(values));
    });
    fc.assert(property, { ...SEEDED, numRuns: 5 });
  });

  it("bootstrap a large sample to about its normal interval", () => {
    const [low, high] = ends(mean(Array.from({ length: 100 }, (_, index) => index)));
    expect((high - low) / 2 / ((1.96 * 28.87) / 10)).toBeCloseTo(1, 1);
  });
});
