import type { Evidence } from "./evidence";
import { INVARIANTS, violationsIn, type Violation } from "./invariants";
import { FAULT_KINDS, type FaultKind } from "./plan";
import type { Strike } from "./progress";

export interface Report {
  seed: number;
  reviews: number;
  /** By the verdict that each was last seen with. */
  verdicts: Record<string, number>;
  modelCalls: { asked: number; recorded: number };
  sightings: number;
  /** `inFlight` has the number of reviews at each strike. */
  faults: { kind: FaultKind; planned: number; struck: number; inFlight: number[] }[];
  violations: Violation[];
}

interface Run {
  seed: number;
  evidence: Evidence[];
  strikes: Strike[];
  webRestarts: number;
}

const ALL_STRUCK = "Every kind of fault struck";
const NO_CRASH = "The web server died only when it was killed";

export function reportOf({ seed, evidence, strikes, webRestarts }: Run): Report {
  const planned = evidence.flatMap(({ plan }) => Object.values(plan.faults));
  const faults = FAULT_KINDS.map((kind) => {
    const inFlight = strikes.filter((strike) => strike.kind === kind).map((strike) => strike.inFlight);
    return { kind, planned: planned.filter((it) => it === kind).length, struck: inFlight.length, inFlight };
  });
  const violations = evidence.flatMap(violationsIn);
  for (const { kind, struck } of faults)
    if (struck === 0) violations.push({ invariant: ALL_STRUCK, review: null, cause: `"${kind}" never did.` });
  const crashes = webRestarts - strikes.filter(({ kind }) => kind === "kill web").length;
  if (crashes > 0) violations.push({ invariant: NO_CRASH, review: null, cause: `Deaths of its own: ${crashes}.` });

  const verdicts: Record<string, number> = {};
  for (const { sightings } of evidence) {
    const verdict = sightings.at(-1)?.verdict;
    const name = verdict?.incomplete ? "incomplete" : (verdict?.outcome ?? "none");
    verdicts[name] = (verdicts[name] ?? 0) + 1;
  }
  const calls = evidence.flatMap((it) => it.calls);
  return {
    seed,
    reviews: evidence.length,
    verdicts,
    modelCalls: { asked: calls.length, recorded: calls.filter(({ recorded }) => recorded).length },
    sightings: evidence.flatMap(({ sightings }) => sightings).length,
    faults,
    violations,
  };
}

export function markdownReport({ seed, reviews, verdicts, modelCalls, sightings, faults, violations }: Report): string {
  const range = (counts: number[]): string =>
    counts.length === 0 ? "" : [...new Set([Math.min(...counts), Math.max(...counts)])].join(" to ");
  const tally = Object.entries(verdicts).map(([name, count]) => `${count} ${name}`);
  return [
    `Seed ${seed}, ${reviews} reviews: ${tally.join(", ")}.`,
    `${modelCalls.asked} model calls, of which ${modelCalls.recorded} were recorded. ${sightings} looks at the web app.`,
    "",
    "| Fault | Planned | Struck | Reviews in flight |",
    "| --- | --- | --- | --- |",
    ...faults.map(({ kind, planned, struck, inFlight }) => `| ${kind} | ${planned} | ${struck} | ${range(inFlight)} |`),
    "",
    ...[...Object.keys(INVARIANTS), ALL_STRUCK, NO_CRASH].flatMap((name) => {
      const own = violations.filter(({ invariant }) => invariant === name);
      return [
        `- ${name}: ${own.length === 0 ? "held" : "VIOLATED"}`,
        ...own.map(({ review, cause }) => `  - ${review === null ? "" : `Review ${review}: `}${cause}`),
      ];
    }),
  ].join("\n");
}
