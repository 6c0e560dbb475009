import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished, vi } from "vitest";
import { evaluate, type EvalOptions } from "@/lib/cli/eval/evaluate";
import { fixtureRepo, sharedDir, temporaryDir } from "@/lib/git/testing/fixture-repo";
import { readAgentTurn, type AgentTurn } from "@/lib/sample/agent-turn";
import type { ScriptedReply, ScriptedRequest } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { finish } from "@/lib/sample/testing/panel-script";

export function speakerOf(request: ScriptedRequest) {
  if (request.tools.includes("record_judgement")) return "judge";
  if (!request.tools.includes("add_review_node")) return "panel";
  return request.tools.includes("read_file") ? "engine" : "baseline";
}

export type Answers = Partial<Record<ReturnType<typeof speakerOf>, (turn: AgentTurn) => ScriptedReply | undefined>>;

export const say = (...calls: { name: string; arguments: object }[]) => ({ calls: [...calls, finish()] });

export const rule = (bugs: [string, string, ...string[]][], unmatched: [string, string][] = []) =>
  say({
    name: "record_judgement",
    arguments: {
      bugs: bugs.map(([bug_id, result, ...finding_ids]) => ({ bug_id, result, finding_ids, reason: "Compared." })),
      unmatched: unmatched.map(([finding_id, result]) => ({ finding_id, result, reason: "Checked." })),
    },
  });

/** A clone of `acme/shop` with a change that has two bugs, a clean change, a later fix, and a base that moved on. */
function cloneShop() {
  const clones = sharedDir();
  const repo = fixtureRepo(
    { "cart.ts": "export const total = 1;\n", "tax.ts": "export const UNTOUCHED = 1;\n" },
    join(clones, "acme+shop"),
  );
  const start = repo.sha();
  const buggy = repo.commit({ "cart.ts": "export const total = -1;\n" }, "Rework the total");
  const clean = repo.commit({ "notes.md": "Notes\n" }, "Add LATER notes");
  const fix = repo.commit({ "cart.ts": "export const total = 1; // LATER\n", "LATER.ts": "\n" }, "Fix it LATER");
  repo.git("switch", "--quiet", "--create", "moved", start);
  const moved = repo.commit({ "AGENTS.md": "LATER\n", "LATER.ts": "export {};\n" }, "Move on LATER");
  return { clones, commits: { start, buggy, clean, fix, moved } };
}

const { clones, commits } = cloneShop();

export async function evalHarness(answers: Answers = {}) {
  const { start, buggy, clean } = commits;
  const bugs = [
    { path: "cart.ts", start_line: 1, description: "LABEL: the total is negative." },
    { path: "cart.ts", description: "LABEL: tax is left out." },
  ];
  const cases: object[] = [
    { id: "buggy", repo: "acme/shop", base: start, head: buggy, title: "Total the cart", bugs },
    { id: "clean", repo: "acme/shop", base: buggy, head: clean, title: "Write notes", bugs: [] },
  ];

  const model = await startScriptedModel((request) => answers[speakerOf(request)]?.(readAgentTurn(request)) ?? say());
  onTestFinished(() => model.close());
  vi.stubEnv("OPENAI_BASE_URL", model.baseUrl);
  vi.stubEnv("OPENAI_MODEL", SCRIPTED_MODEL);
  // A repository without a clone must not send a test to github.com.
  vi.stubEnv("GITHUB_API_URL", model.baseUrl);

  async function run(
    options: Partial<EvalOptions> = {},
    signal = new AbortController().signal,
    json = JSON.stringify({ cases }),
  ) {
    const file = join(temporaryDir(), "cases.json");
    writeFileSync(file, json);
    const earlier = model.requests.length;
    const stdout = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    try {
      const code = await evaluate(file, { clones, level: "light", parallel: 1, format: "json", ...options }, signal);
      const text = stripVTControlCharacters(stdout.mock.calls.map(([chunk]) => chunk).join(""));
      const requests = model.requests.slice(earlier);
      const report = options.format === "text" ? null : JSON.parse(text);
      return { code, text, report, requests, speakers: requests.map(speakerOf).filter((each) => each !== "panel") };
    } finally {
      stdout.mockRestore();
      stderr.mockRestore();
    }
  }
  return { cases, commits, run };
}
