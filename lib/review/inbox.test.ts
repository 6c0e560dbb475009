import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stageOf, matchesFilter, type InboxFilter } from "./inbox";

const pull = { headSha: "a", baseRef: "main" };
const read = { incomplete: false, nothingRead: false };

describe("stageOf", () => {
  test.each([
    ["requested", null, "running", "running"],
    ["in_progress", null, "running", "running"],
    ["publishing", read, "running", "running"],
    ["failed", null, "failed", "failed"],
    ["cancelled", null, "not_reviewed", "not_reviewed"],
    ["awaiting_approval", read, "triage", "stale"],
    ["awaiting_approval", { incomplete: true, nothingRead: false }, "triage", "stale"],
    ["awaiting_approval", { incomplete: false, nothingRead: true }, "triage", "stale"],
    ["awaiting_approval", { incomplete: true, nothingRead: true }, "failed", "failed"],
    ["completed", read, "waiting", "stale"],
  ] as const)("%s with %j is %s, and %s once the pull request changes", (status, verdict, current, changed) => {
    const pass = { ...pull, status, verdict };
    expect(stageOf(pull, pass)).toBe(current);
    expect(stageOf({ ...pull, headSha: "b" }, pass)).toBe(changed);
    expect(stageOf({ ...pull, baseRef: "release" }, pass)).toBe(changed);
  });

  test("a pull request with no pass is not reviewed", () => {
    expect(stageOf(pull, null)).toBe("not_reviewed");
  });
});

describe("matchesFilter", () => {
  const listed = {
    owner: "Acme",
    repo: "shop",
    number: 12,
    title: "Fix the café's 100% discount",
    author: "Sample-Author",
    headRef: "fix/discount",
    labels: ["billing"],
  };
  const matches = (filter: Partial<InboxFilter>) => matchesFilter(listed, { search: "", repository: "", ...filter });

  test.each(["", " CAFE  fix ", "100%", "#12", "acme/shop#12", "@sample-author", "billing", "fix/dis"])(
    "finds %j",
    (search) => expect(matches({ search })).toBe(true),
  );

  test.each(["#1", "fix refund", "f_x", ".*"])("does not find %j", (search) => expect(matches({ search })).toBe(false));

  test("names match in any case", () => {
    expect(matches({ repository: "acme/SHOP" })).toBe(true);
    expect(matches({ repository: "acme/sho" })).toBe(false);
  });

  test("the order of words never matters", () => {
    const words = fc.array(fc.constantFrom("fix", "CAFÉ", "#12", "#1", "billing", "refund"), { maxLength: 4 });
    fc.assert(
      fc.property(
        words,
        (typed) => matches({ search: typed.join(" ") }) === matches({ search: typed.toReversed().join(" ") }),
      ),
      { seed: 1 },
    );
  });
});
