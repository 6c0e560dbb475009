import { expect, test } from "vitest";
import { policySchema } from "@/lib/review/policy";
import { describeEvent, EVENT_TYPES, readEventData } from "./describe-event";

const read = (type: string, data: object) => describeEvent(type, { ...readEventData(data), subjectId: "qa" });

const TEXTS = Object.entries(readEventData({})).flatMap(([key, value]) => (value === "" ? [key] : []));
const FULL = { ...Object.fromEntries(TEXTS.map((key) => [key, "word"])), from: "one", to: "two", number: 2, on: true };
const BARE = { ...FULL, token: "", reason: "", note: "", organization: "", number: 1, on: false };

const GARBLED = /undefined|null|NaN|[{}[\]_]|“”|\(\)|\s\s|\s[,:]|[\s,:.]$|[a-z][A-Z](?!ub)|\b(\w+)(’s)? \1\b/;
const PAST_TENSE = /^(\w+ed|could|did|found|gave|left|let|made|put|ran|sent|set|taught|took|undid) /;

test.each(EVENT_TYPES)("%s reads as a whole sentence", (type) => {
  for (const data of [FULL, BARE]) {
    // Two fields may stand side by side, and here both hold the same word.
    const phrase = read(type, data).replace(/word( word)+/gi, "word");
    expect(phrase).toMatch(PAST_TENSE);
    expect(phrase).not.toMatch(GARBLED);
  }
});

const policy = policySchema.parse({});

test.each([
  ["bot.switched", { part: "bot", on: false }, "switched the bot off"],
  ["bot.switched", { part: "checkRun", on: true }, "switched the check run on"],
  ["finding.dismissal_explained", { title: "A", reason: null }, "took back the reason for dismissing “A”"],
  [
    "finding.dismissed",
    { title: "A", note: "By\r\ndesign.", token: "CI" },
    "dismissed “A”, with the token “CI”: “By design”",
  ],
  ["finding.dismissed_on_github", { reason: "a retry" }, "dismissed a finding from its thread on GitHub: “a retry”"],
  ["finding.edited", { title: "A", edit: null }, "took back the edits of “A”"],
  ["disagreement.ruled", { sideId: null }, "let both sides of a disagreement stand"],
  ["axis.waived", { name: "api_contract", title: "A", reason: "Read" }, "waived “A” on the API contract axis: “Read”"],
  ["pass.started", { name: "pr_review", level: "light", on: true }, "started a dry run of the pipeline pr_review"],
  ["trigger.added", { name: "gate", kind: "cron" }, "gave the pipeline gate a trigger that fires on a schedule"],
  [
    "pipeline.rejected",
    { name: "gate", headSha: "a".repeat(40), reason: "No" },
    "rejected aaaaaaa in the pipeline gate: “No”",
  ],
  ["jury_verdict", { outcome: "PASS_WITH_NOTES" }, "tallied a jury’s votes, with the result “pass with notes”"],
  ["member.joined", { role: "admin" }, "joined as an admin"],
  [
    "prices.changed",
    { from: { models: { a: null } }, to: { models: { a: null, b: { input: 1 } } } },
    "changed the price of b",
  ],
  [
    "policy.changed",
    { from: policy, to: { ...policy, gates: ["secrets", "test_gap"], juryOnDoubt: true, costBudget: 2.5 } },
    "added the test gap gate, removed the API contract and visual gates, switched on juries on doubtful gates and changed the cost budget of a review from none to $2.50",
  ],
  [
    "publication.ended",
    { state: "refused", outcome: "hold", event: "COMMENT", token: "pipeline gate" },
    "published the Hold review as a comment, but not all that follows it, through the pipeline gate",
  ],
])("%s with %j", (type, data, phrase) => expect(read(type, data)).toBe(phrase));
