import { plain, plainLine } from "@/lib/review/report/plain";
import { lensesBehind, finalDecision, type BraintrustItem, type BraintrustReport } from "./braintrust";
import type { JuryReport, JuryResult } from "./jury";

/** Makes a model's words one line. Where the Markdown is to be rendered by others, pass one that disarms them. */
type Line = (text: string) => string;

export const RESULT_WORDS: Record<JuryResult, string> = {
  PASS: "PASS",
  PASS_WITH_NOTES: "PASS with notes",
  CONDITIONAL: "CONDITIONAL",
  FAIL: "FAIL",
  INCOMPLETE: "INCOMPLETE",
};

export function criticIssues({ issues }: JuryReport, line: Line = plainLine): string {
  if (issues.length === 0) return "## Critic Issues\n\nNone were raised.";
  const row = (...cells: string[]): string => `| ${cells.map((cell) => cell.replace(/\\?\|/g, "\\|")).join(" | ")} |`;
  return [
    "## Critic Issues\n",
    row("#", "Section or file", "Issue", "Severity", "Direction of the fix"),
    row("---", "---", "---", "---", "---"),
    ...issues.map(({ location, issue, severity, fix, alsoSaid }, index) =>
      row(
        `${index + 1}`,
        line(location),
        line([issue, ...alsoSaid.map((said) => `(${said})`)].join(" ")),
        severity,
        line(fix),
      ),
    ),
  ].join("\n");
}

export function juryMarkdown(report: JuryReport, line: Line = plainLine): string {
  const votes = report.votes.map(
    ({ juror, vote, reason, dissent }) =>
      `- ${juror}: ${vote ?? "no vote"}${dissent ? " (dissent)" : ""}. ${line(reason)}`,
  );
  return [`## Jury: ${RESULT_WORDS[report.result]}`, votes.join("\n"), criticIssues(report, line)].join("\n\n");
}

export function braintrustMarkdown(report: BraintrustReport): string {
  const { incomplete, summary, lenses, items, conflicts, revisedText, advice, notes } = report;
  const section = (title: string, blocks: string[], separator: string = "\n\n"): string[] =>
    blocks.length > 0 ? [`## ${title}\n\n${blocks.join(separator)}`] : [];
  const lensLines = lenses.map(({ name, model, failure, noneBecause }) => {
    const raised = items.filter((item) => lensesBehind(item).includes(name)).length;
    const said = noneBecause && raised === 0 ? `none. ${noneBecause}` : `${raised} raised`;
    return `- ${name} (${model}): ${failure ? `FAILED. ${failure}` : said}`;
  });
  const conflictBlocks = conflicts.map(({ about, positions, ruling, grounds }) =>
    [
      `### ${about}`,
      ...positions.map(({ lens, position }) => `- ${lens}: ${position}`),
      `- Ruling: ${ruling} ${grounds}`,
    ].join("\n"),
  );
  return plain(
    [
      `# Braintrust report${incomplete ? " (incomplete)" : ""}`,
      summary,
      ...section("Lenses", lensLines, "\n"),
      ...section("Items", items.map(itemBlock)),
      ...section("Conflicts", conflictBlocks),
      ...section("Advisor", advice ? [advice] : []),
      ...section("Revised text", revisedText ? [revisedText] : []),
      ...section(
        "Notes",
        notes.map((note) => `- ${note}`),
        "\n",
      ),
    ].join("\n\n"),
  );
}

function itemBlock(item: BraintrustItem, index: number): string {
  const { title, severity, change, reason, raised, overruled } = item;
  const decided = `${finalDecision(item) ?? "undecided"}${overruled ? ` by ${overruled.by}` : ""}`;
  return [
    `### ${index + 1}. ${title} (${severity}, ${decided})`,
    ...raised.flatMap(({ lens, basis, problem, evidence, refutation }) => [
      `- ${lens} (${basis}): ${problem}${evidence && ` Evidence: ${evidence}`}`,
      ...(refutation ? [`  - ${refutation.refuted ? "Refuted" : "Withstood a refutation"}: ${refutation.reason}`] : []),
    ]),
    `- Change: ${change}`,
    ...(reason ? [`- ${overruled ? `The synthesis had ${item.decision} it` : "Why"}: ${reason}`] : []),
  ].join("\n");
}
