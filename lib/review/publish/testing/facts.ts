import type { Filing, Ledger } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { ledger } from "@/lib/review/testing/ledgers";
import { computeVerdict } from "@/lib/review/verdict";
import { historyOf } from "../history";
import { commentableIn } from "../place";
import type { PublishFacts } from "../plan";

export const HEAD = "a".repeat(40);
export const PULL = { author: "author", state: "open", headSha: HEAD, baseRef: "main" } as const;
export const NOTHING_EARLIER: PublishFacts["earlier"] = {
  ...historyOf([]),
  heldBackIds: new Set(),
  reviews: [],
  comments: [],
  unrecorded: { findings: [], replies: new Map() },
  senders: [],
  isUpdate: false,
};

/** In `a.ts`, lines 1–10 and 198–210 take comments, and so do deleted lines 1–4. */
export function factsOf(said: Ledger | Filing[], fields: Partial<PublishFacts> = {}): PublishFacts {
  const { findings } = deriveFindings(Array.isArray(said) ? ledger(said) : said, "balanced");
  const axes = [{ axis: "coverage", result: "pass", gated: true, detail: "1 file read." } as const];
  return {
    key: "p.1",
    findings,
    verdict: computeVerdict({ findings, axes, reviewerConfidences: [0.8], nothingRead: false }),
    axes,
    files: [{ path: "a.ts", state: "reviewed" }],
    walkthrough: null,
    reviewed: PULL,
    pull: PULL,
    repositoryUrl: "https://github.example/acme/shop",
    commentable: commentableIn([
      { path: "a.ts", patch: "@@ -1,4 +1,10 @@\n x\n@@ -192,0 +198,13 @@ f()\n+@@ -50,9 +50,9 @@" },
      { path: "big.json", patch: null },
    ]),
    sender: "bot",
    layout: "all_inline",
    publisher: { name: "Owner", login: "owner" },
    earlier: NOTHING_EARLIER,
    resolvers: new Map(),
    changes: new Map(),
    ticked: [],
    postAnyway: [],
    unticked: [],
    note: "",
    commentOnly: false,
    signed: false,
    event: null,
    comments: [],
    connection: fields.sender ?? "bot",
    ...fields,
  };
}
