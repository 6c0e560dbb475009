import fc from "fast-check";
import { CATEGORIES, KINDS, PRIORITIES, type Author, type Filing, type Ledger, type Opinion } from "../finding";

export const SEEDED = { seed: 20_261_225, numRuns: 300 };

const agent = (name: string): Author => ({ id: name, kind: "agent", name });
export const PERSON: Author = { id: "person", kind: "person", name: "Owner" };

export function filing(id: string, author: string, fields: Partial<Filing> = {}): Filing {
  return {
    id,
    author: agent(author),
    kind: "bug",
    priority: "P1",
    category: "correctness",
    title: `Defect ${id}`,
    body: "It breaks.",
    confidence: 0.9,
    path: "a.ts",
    lines: { side: "head", start: 1, end: 1 },
    originalCode: "x",
    suggestedCode: null,
    mergedInto: null,
    state: "open",
    edit: null,
    past: null,
    fold: null,
    ...fields,
  };
}

export function opinion(filingId: string, author: string | Author, stance: Opinion["stance"]): Opinion {
  return { filingId, author: typeof author === "string" ? agent(author) : author, stance, reason: "Because." };
}

export function ledger(filings: Filing[], opinions: Opinion[] = [], rulings: Ledger["rulings"] = []): Ledger {
  return { filings, opinions, rulings, decisions: [] };
}

const reviewer = fc.constantFrom("qa", "architect", "engineer");

/** Few files, lines and titles, so that overlaps, twins and ties are common. */
export const arbitraryFilings = fc
  .array(
    fc.record({
      author: reviewer,
      kind: fc.constantFrom(...KINDS),
      priority: fc.constantFrom(...PRIORITIES),
      category: fc.constantFrom(...CATEGORIES),
      title: fc.constantFrom("Null user crashes", "Total goes negative", "Lock is never released"),
      confidence: fc.constantFrom(0.3, 0.5, 0.69, 0.7, 1),
      path: fc.constantFrom("a.ts", "b.ts"),
      start: fc.integer({ min: 1, max: 4 }),
      length: fc.integer({ min: 0, max: 2 }),
    }),
    { maxLength: 8 },
  )
  .map((rows) =>
    rows.map(({ author, start, length, ...fields }, index) =>
      filing(`f${index}`, author, { ...fields, lines: { side: "head", start, end: start + length } }),
    ),
  );

/** Each reviewer takes one stance throughout, so the order of opinions carries no change of mind. */
export const arbitraryLedger = fc
  .tuple(
    arbitraryFilings,
    fc.array(fc.tuple(fc.nat(7), reviewer), { maxLength: 8 }),
    fc.subarray(["qa", "architect", "engineer"]),
  )
  .map(([filings, said, objectors]) =>
    ledger(
      filings,
      said
        .filter(([index]) => index < filings.length)
        .map(([index, by]) => opinion(`f${index}`, by, objectors.includes(by) ? "dispute" : "confirm")),
    ),
  );

export function shuffled<Item>(items: Item[]) {
  return fc.shuffledSubarray(items, { minLength: items.length });
}
