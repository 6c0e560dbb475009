import type { AgentTurn } from "@/lib/sample/agent-turn";
import type { ScriptedAnswer } from "@/lib/sample/model/script";
import { SAMPLE_CONVERSATION_TITLE } from "./conversation";
import { SAMPLE_PLAN } from "./plan";

const SCRIPTED = "The sample's model is scripted";

const PLAN_BALLOTS: Record<string, object> = {
  architect: {
    vote: "FAIL",
    reason:
      "Counting rows for the next id is safe in one process and wrong in a database. The rest fits the shop as it is.",
    issues: [
      {
        location: "Design",
        issue: "Two orders placed at once get the same id.",
        severity: "high",
        fix: "Use an identity column.",
      },
    ],
  },
  security: {
    vote: "PASS",
    reason: "The one route that reads orders keeps its check, and no secret enters the repository.",
    issues: [],
  },
  qa: {
    vote: "FAIL",
    reason: "Nobody can verify “fast enough”, and a database that is down is not planned for.",
    issues: [
      {
        location: "Done when",
        issue: "“Fast enough” cannot be measured.",
        severity: "medium",
        fix: "State a p95 and a load.",
      },
      {
        location: "Design",
        issue: "What checkout answers without the database is not said.",
        severity: "medium",
        fix: "Answer 503, and test it.",
      },
    ],
  },
};

const BURNT = {
  title: "A quote uses the code up",
  severity: "high",
  problem:
    "The cart is quoted at every change, so the second quote refuses the code, and the customer never gets the discount.",
  replacement: "A code is marked as used when the order is placed, in the same transaction.",
  evidence: "“marked at the quote”; `POST /quote` in `src/routes.js` places no order.",
  basis: "fact",
};
const GUESTS = {
  title: "Signing out resets the limit",
  severity: "medium",
  problem: "Guests have no limit, so the rule costs only those who stay signed in.",
  replacement: "A single-use code needs a signed-in customer.",
  basis: "fact",
};
const DERIVED = {
  title: "Orders already say which codes were used",
  severity: "low",
  problem: "A second record of the same fact can drift from the first.",
  replacement: "Look the code up in the customer's orders, and keep no set.",
  basis: "guess",
};
const LENS_ITEMS: Record<string, object[]> = {
  Consistency: [GUESTS],
  "Failure modes": [BURNT, GUESTS],
  Alternatives: [DERIVED],
};

/** Undefined for a subject that is not the sample's own. */
export function panelAnswer({ task, role, prompt }: AgentTurn): ScriptedAnswer | undefined {
  const call = (name: string, args: object): ScriptedAnswer => ({ calls: [{ name, arguments: args }] });
  if (task === "vote") return prompt.includes(SAMPLE_PLAN) ? call("cast_vote", PLAN_BALLOTS[role] ?? {}) : undefined;
  if (!prompt.includes(SAMPLE_CONVERSATION_TITLE)) return undefined;
  if (task === "reply")
    return {
      text: `${SCRIPTED}, so the lead has one reply: mark the code when the order is placed, and ask guests to sign in.`,
    };
  if (task === "advise")
    return call("give_advice", {
      advice: `${SCRIPTED}, so the advisor has one opinion: find out what the repeat uses cost before you build anything.`,
    });
  if (task === "refute")
    return call("report_refutation", {
      refuted: false,
      reason: "The conversation decides just this, and nothing in it prevents the failure.",
    });
  if (task === "synthesize") return call("report_synthesis", synthesisOf(prompt));
  if (task !== "lens") return undefined;
  const items = LENS_ITEMS[/^Your lens: (.+?)(?: \d)?\. /m.exec(prompt)?.[1] ?? ""];
  return call("report_items", items ? { items } : { none_because: `${SCRIPTED}, and has nothing for this lens.` });
}

function synthesisOf(prompt: string): object {
  const raised = [...prompt.matchAll(/^item_id: (\S+)\n.*\n(.*)$/gm)];
  const items = [BURNT, GUESTS, DERIVED].map(({ title, replacement }) => ({
    sources: raised.filter((match) => match[2] === title).map((match) => match[1]),
    title,
    change: replacement,
    decision: title === DERIVED.title ? "rejected" : "adopted",
    reason:
      title === DERIVED.title
        ? "Support must be able to give a code back without editing an order."
        : "It follows from what was decided.",
  }));
  const conflict = {
    about: "Where a use is recorded",
    positions: [
      { lens: "Failure modes", position: "In a record that is written with the order." },
      { lens: "Alternatives", position: "Nowhere: derive it from the orders." },
    ],
    ruling: "Keep the record.",
    grounds: "Only a record can be cleared by support.",
  };
  const kept = items.filter(({ sources }) => sources.length > 0);
  return {
    summary:
      "The design should not go ahead as it stands: it spends a code before any order exists, and its limit ends at the sign-out button.",
    items: kept,
    conflicts: kept.length === items.length ? [conflict] : [],
    revised_text:
      "A single-use code needs a signed-in customer, and is marked as used when the order is placed. Support can clear that mark.",
  };
}
