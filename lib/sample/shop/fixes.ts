import type { AgentTurn } from "@/lib/sample/agent-turn";
import type { ScriptedAnswer } from "@/lib/sample/model/script";
import { SAMPLE_PULLS } from ".";

/** The scripted coder applies what a finding, or its duplicate, suggests. The tests are really run. */
export function fixAnswer({ task, turn, findings }: AgentTurn): ScriptedAnswer | null {
  const call = (name: string, args: object): ScriptedAnswer => ({ calls: [{ name, arguments: args }] });
  if (task === "read_patch")
    return call("judge_patch", { verdict: "accept", reason: "The sample's second agent is scripted, and accepts." });
  if (task !== "fix") return null;

  const asked = findings.map(({ title }) => title);
  const alike = SAMPLE_PULLS.flatMap(({ duplicates }) => duplicates).filter((set) =>
    set.some((t) => asked.includes(t)),
  );
  const titles = [...asked, ...alike.flat()];
  const fixable = SAMPLE_PULLS.flatMap((pull) => pull.findings).filter(
    ({ title, suggested_code }) => titles.includes(title) && suggested_code,
  );
  const [first] = fixable;
  if (!first)
    return call("submit_fix", {
      title: "No change",
      body: "The sample's model is scripted, and fixes only the findings that suggest code.",
    });
  if (turn > 1)
    return call("submit_fix", {
      title: (fixable.length === 1 && first.fix?.replace(/\.$/, "")) || "Fix what the review found",
      body: fixable.map(({ title }) => `- ${title}`).join("\n"),
    });
  const edits = new Map(fixable.map((finding) => [finding.original_code, finding]));
  return {
    calls: [...edits.values()].map(({ file_path, original_code, suggested_code }) => ({
      name: "edit_file",
      arguments: { path: file_path, old_text: original_code.trim(), new_text: suggested_code?.trim() },
    })),
  };
}
