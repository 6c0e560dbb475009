import { parsePatch } from "diff";
import { useMemo, type ReactNode } from "react";
import { DiffRows } from "@/components/review/code-change";
import { CodeBlock } from "@/components/ui/code-block";
import { CodeSpans } from "@/components/ui/code-spans";
import { Fold } from "@/components/ui/fold";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { numberedLines } from "@/lib/review/diff";
import type { FixReport, FixRun } from "@/lib/review/fix";

const READINGS = {
  accepted: { tone: "info", title: "A second agent read the patch and accepts it" },
  objected: { tone: "danger", title: "A second agent read the patch and objects" },
  unread: { tone: "warning", title: "No second agent has read the patch" },
} as const;

export function FixReportView({ report }: { report: FixReport }): ReactNode {
  const { title, body, reading, findings, runs, shownPatch } = report;
  return (
    <>
      {findings.length > 1 && (
        <ul aria-label="Findings" className="list-disc pl-5 wrap-anywhere">
          {findings.map((check) => (
            <li key={check.findingId}>
              <CodeSpans text={check.title} /> <span className="text-muted">{check.reason}</span>
            </li>
          ))}
        </ul>
      )}
      <Notice {...READINGS[reading.outcome]}>
        <Markdown>{reading.text}</Markdown>
      </Notice>
      <div>
        <h3 className="font-medium wrap-anywhere">
          <CodeSpans text={title} />
        </h3>
        <Markdown className="text-muted">{body}</Markdown>
      </div>
      <Patch patch={shownPatch} />
      {runs.length > 0 && (
        <ul aria-label="Test runs">
          {runs.map((run, index) => (
            <li key={index}>
              <Fold summary={`${run.name}: ${endOf(run)}`}>
                <CodeBlock>{`$ ${run.command}\n${run.output.trim()}`}</CodeBlock>
              </Fold>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function endOf({ exitCode }: FixRun): string {
  if (exitCode === null) return "stopped by a limit";
  return exitCode === 0 ? "passed" : "failed";
}

/** Every line is shown, with nothing folded: it is what a person agrees to. */
function Patch({ patch }: { patch: string }): ReactNode {
  const files = useMemo(() => parsePatch(patch), [patch]);
  return files.map(({ oldFileName, newFileName, hunks }, index) => {
    const [isNew, isDeleted] = [oldFileName === "/dev/null", newFileName === "/dev/null"];
    return (
      <figure key={index} className="min-w-0 divide-y overflow-hidden rounded-md border">
        <figcaption className="bg-subtle px-3 py-1 text-xs wrap-anywhere">
          <span className="font-mono">{(isDeleted ? oldFileName : newFileName)?.replace(/^[ab]\//, "")}</span>
          {(isNew || isDeleted) && <span className="ml-2 text-muted">{isNew ? "new" : "deleted"}</span>}
        </figcaption>
        {hunks.map((hunk) => (
          <DiffRows
            key={hunk.oldStart}
            rows={numberedLines({ ...hunk, context: "", lines: hunk.lines.filter((line) => !line.startsWith("\\")) })}
          />
        ))}
      </figure>
    );
  });
}
