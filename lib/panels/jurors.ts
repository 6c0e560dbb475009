import type { AgentName } from "@/lib/review/levels";
import type { CodeSubject } from "@/lib/review/panels/jury-subject";

export interface Juror {
  name: string;
  question: string;
  /** The agent whose model it runs on. */
  runsAs: AgentName;
}

export const JURORS: Record<"code" | "plan", Juror[]> = {
  code: [
    { name: "Correctness", runsAs: "engineer", question: "Does it do what was required?" },
    { name: "Design", runsAs: "architect", question: "Is it consistent with the architecture's principles?" },
    { name: "User", runsAs: "qa", question: "Can a user use it without trouble?" },
  ],
  plan: [
    {
      name: "architect",
      runsAs: "architect",
      question:
        "Does the solution fit the existing system? Is growth in traffic and data considered? Is an effect on another component missed?",
    },
    {
      name: "security",
      runsAs: "security",
      question:
        "Are the boundaries of authentication and authorization clear? Do the risks cover leaks, privilege escalation and the supply chain?",
    },
    {
      name: "qa",
      runsAs: "qa",
      question:
        'Is each check measurable (a vague one fails)? Are edge cases and failure paths planned for? Can someone else verify "done"?',
    },
  ],
};

const ON_THE_CHANGE =
  "Vote on the change as a whole. PASS: it can be merged as it is. CONDITIONAL: it can, once a small and named thing is done. FAIL: it must not be merged.";

/** What a vote means, by what the jury is asked about. */
export const BALLOT_RULES: Record<CodeSubject["on"] | "plan", string> = {
  change: ON_THE_CHANGE,
  verdict: `${ON_THE_CHANGE} What reviewers claimed may be wrong, and they may have missed something.`,
  finding:
    "Vote on the code in this one respect, and on nothing else in the change. First find out whether the claim is true. PASS: it is wrong, or does no harm. CONDITIONAL: it is real, but need not hold up the merge. FAIL: it is real, and must be mended first.",
  disagreement:
    "Two reviewers disagree. Vote on the code in this one respect, and on nothing else in the change. PASS: the milder view is right. FAIL: the stricter view is right. CONDITIONAL: each has a part of it.",
  plan: "Vote on the plan. PASS: work can start from it. FAIL: something must be settled first, which your issues name by section. Ask of it only what its size and risk call for.",
};
