import type { AgentTurn } from "@/lib/sample/agent-turn";
import type { ScriptedAnswer } from "@/lib/sample/model/script";

const PROVABLE = /A fixed discount can make the total negative|Carts under \$20 are quoted below zero/;
const FALSE_FINDING = "A cart without a code now throws";

/** The sample's architect leaves its false finding out once its brief says this. */
export const LESSON = "Before you claim that code throws, follow the value through every guard on its way.";

const TEST = {
  path: "test/negative-total.test.js",
  content: `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

test("a fixed discount never makes the total negative", () => {
  const quoted = total({ items: [{ sku: "coaster", quantity: 1 }], code: "SORRY20" });
  assert.ok(quoted >= 0, \`the total was \${quoted}\`);
});
`,
  command: "npm test --",
  arguments: ["test/negative-total.test.js"],
  failure_text: "the total was -1210",
};

export function unlearned(title: string, { prompt }: AgentTurn): boolean {
  return title === FALSE_FINDING && prompt.includes(LESSON);
}

/** The model's part is scripted. The test that it hands in is really run. */
export function evidenceAnswer({ task, turn, prompt, toolResults }: AgentTurn): ScriptedAnswer | null {
  const call = (name: string, args: object): ScriptedAnswer => ({ calls: [{ name, arguments: args }] });
  if (task === "prove") {
    if (!PROVABLE.test(prompt))
      return call("submit_proof", { cannot: "The sample's scripted model has a test only for the negative total." });
    return turn === 1 ? call("try_test", TEST) : call("submit_proof", {});
  }
  if (task === "case_review") {
    if (turn === 1) return call("reviewer_trace_replay", {});
    const clean = toolResults.join().includes('"failures": []');
    const summary = clean ? "The replay shows no failure." : "The replay shows the problem again.";
    return call("report_result", {
      version: 1,
      status: clean ? "closed" : "next_run",
      summary,
      evidence_refs: ["reviewer-replay/comparison.json"],
    });
  }
  if (!prompt.includes(FALSE_FINDING)) return null;
  if (task === "inspect") {
    return call("write_case", {
      intent: "The architect claimed that a cart without a code throws, though the lookup is guarded.",
      expected_outcome: "On the same change it no longer claims that, and still files its note on normalizing codes.",
    });
  }
  if (task !== "patch") return null;
  const brief = /of="brief of \w+">\n([^]*?)\n<\/data/.exec(prompt)?.[1];
  return call("propose_patch", {
    of: "brief",
    text: `${brief}\n\n${LESSON}`,
    rationale: "It stopped at the call, and did not read the guard.",
  });
}

/** Stands in for the arena's judge, and finds every label in the first finding. */
export function judgeAnswer({ prompt }: AgentTurn): ScriptedAnswer {
  const reason = "The sample's judge is scripted.";
  const bugs = [...prompt.matchAll(/^(B\d+) at /gm)].map(([, bug_id]) => ({
    bug_id,
    reason,
    result: "found",
    finding_ids: ["F1"],
  }));
  const unmatched = [...prompt.matchAll(/^(F\d+) \(up front\)/gm)].map(([, finding_id]) => ({
    finding_id,
    reason,
    result: "plausible",
  }));
  return {
    calls: [
      { name: "record_judgement", arguments: { bugs, unmatched } },
      { name: "finish", arguments: { summary: reason, confidence: 1 } },
    ],
  };
}
