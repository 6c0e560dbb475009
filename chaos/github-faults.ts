import type { Fault, RouteName } from "@/lib/sample/github";
import type { FaultKind } from "./plan";

const TOO_MANY: Fault = { kind: "status", status: 429, message: "Too many requests", headers: { "retry-after": "1" } };

/** A hang is never released: the product's own deadline has to end it. */
export const GITHUB_FAULTS: Record<FaultKind<"read" | "write" | "git">, [RouteName, Fault]> = {
  "GitHub read hang": ["getPull", { kind: "hold", when: "before-storing" }],
  "GitHub read 429": ["getPull", TOO_MANY],
  "GitHub read 5xx": ["getPull", { kind: "bad-gateway", when: "before-storing" }],
  "GitHub read cut": ["getPull", { kind: "cut", when: "before-storing" }],
  "GitHub write hang, not stored": ["createReview", { kind: "hold", when: "before-storing" }],
  "GitHub write hang, stored": ["createReview", { kind: "hold", when: "after-storing" }],
  "GitHub write 429": ["createReview", TOO_MANY],
  "GitHub write 5xx, not stored": ["createReview", { kind: "bad-gateway", when: "before-storing" }],
  "GitHub write 5xx, stored": ["createReview", { kind: "bad-gateway", when: "after-storing" }],
  "GitHub write cut, not stored": ["createReview", { kind: "cut", when: "before-storing" }],
  "GitHub write cut, stored": ["createReview", { kind: "cut", when: "after-storing" }],
  "git fetch 429": ["gitRefs", TOO_MANY],
  "git fetch 5xx": ["gitFetch", { kind: "bad-gateway", when: "before-storing" }],
  "git fetch cut": ["gitRefs", { kind: "cut", when: "before-storing" }],
};
