import fc from "fast-check";
import { expect, test } from "vitest";
import { upstreamOf } from "@/lib/review/graph";
import { BUILT_INS } from "./built-ins";
import { inputsFor, parsePipeline, requirePipeline, toYaml } from "./definition";
import { addStep, removeStep } from "./edit";
import { fill } from "./template";

const SMALL = `steps:
  - { id: open, type: open }
  - { id: sql, type: reviewer, agent: security, needs: [open] }
  - { id: end, type: finalize, needs: [sql] }
`;
const review = toYaml(BUILT_INS.get("pr_review")!);

test.each([...BUILT_INS])("a copy of %s is valid and has the same steps", (_name, builtIn) => {
  expect(requirePipeline(toYaml(builtIn)).graph.nodes).toEqual(expect.arrayContaining(builtIn.graph.nodes));
});

test.each([
  ["needs: [open]", "needs: [open, end]", /^line 3: .* cycle: sql, end/],
  ["type: reviewer", "type: critic", /^line 3: There is no step type "critic"/],
  ["needs: [sql]", "needs: [sqll]", /^line 4: .*"sqll", which is no step/],
  ["agent: security", 'agent: security, prompt: "See {{area}}"', /^line 3: .*input "area", which is missing/],
  ["agent: security, ", "", /^line 3: .*lacks its agent/],
  ["needs: [sql]", "needs: [open]", /^line 4: .*must come after "sql"/],
  ["agent: security", "agent: security, when: open=yes", /^line 3: .*must name a route/],
  ["agent: security", "agent: security, promt: x", /^line 3: .*promt/],
  ["agent: security", "agent: security, prompt: {{area}}", /^line 3: .*in quotes/],
  ["agent: security", "agent: security, paths: !docs/** ", /^line 3: .*in quotes/],
])("%s as %s is refused with its line", (from, to, message) => {
  expect(parsePipeline(SMALL.replace(from, to)).mistakes).toEqual([expect.stringMatching(message)]);
});

test("a BOM, CRLF, blank lines and another letter case change nothing", () => {
  const typed = `\uFEFF${SMALL.replace("reviewer", "Reviewer").replace("[sql]", "SQL").replaceAll("\n", "\r\n\r\n")}`;
  expect(parsePipeline(typed)).toEqual(parsePipeline(SMALL));
});

test.each([
  [`\`\`\`yaml\n${SMALL}\`\`\`\n`, /^line 1: Remove the ```/],
  [`description:\u00a0Ours\n${SMALL}`, /^line 1: .*no-break space/],
  [SMALL.replaceAll("  -", "\t-"), /^line 2: Tabs/],
])("what pasting left behind is named (%#)", (yaml, message) => {
  expect(parsePipeline(yaml).mistakes?.[0]).toMatch(message);
});

test("values stay as they were typed, and a condition or a placeholder may have any letter case", () => {
  const { inputs, graph } = requirePipeline(`description:
inputs:
  Release: { default: 1.10 }
  note:
    default:
${SMALL}  - { id: Vote, type: jury, needs: end }
  - { id: say, type: comment, needs: Vote, when: Vote = fail, body: "{{Release}} {{Steps.Vote}}" }
`);
  expect(inputs).toEqual({ release: { default: "1.10" }, note: { default: "" } });
  expect(graph.nodes.at(-1)?.when).toBe("vote=FAIL");
});

test("a reviewer that is added by form is cross-checked, and comments survive", () => {
  const yaml = addStep(`# Ours\n${review}`, requirePipeline(review).graph, {
    id: "sql",
    type: "reviewer",
    agent: "security",
    needs: ["open"],
  });
  expect(yaml).toContain("# Ours");
  expect(requirePipeline(yaml).graph.nodes.find(({ id }) => id === "consolidate")?.needs).toContain("sql");
});

test("whichever steps are removed, the rest still come before the verdict", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(["fan_out", "checks", "recheck", "cross_check", "consolidate"]), (ids) => {
      const { graph } = requirePipeline(
        ids.reduce((yaml, id) => removeStep(yaml, requirePipeline(yaml).graph, id), review),
      );
      expect(upstreamOf(graph, graph.nodes.at(-1)!).size).toBe(6 - ids.length);
    }),
    { seed: 8, numRuns: 20 },
  );
});

test("inputs fall back on their defaults, and a value is never read as a placeholder", () => {
  const definition = requirePipeline(`inputs:\n  area:\n  tone: { default: dry }\n${SMALL}`);
  expect(() => inputsFor(definition, {})).toThrow('"area" is missing');
  expect(() => inputsFor(definition, { area: "a", are: "b" })).toThrow('no input "are"');
  const inputs = inputsFor(definition, { area: "{{tone}}" });
  expect(fill("{{ area }} {{inputs.tone}}", ({ name }) => inputs[name]!)).toBe("{{tone}} dry");
});
