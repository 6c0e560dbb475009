import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { ArenaMeasure, ArenaReport } from "@/lib/eval/arena-report";
import { plural } from "@/lib/util/format";

const ROWS: [ArenaMeasure, string, Intl.NumberFormatOptions][] = [
  ["recall", "Labelled bugs found", { style: "percent" }],
  ["unmatchedPerPr", "Other findings up front, per case", { maximumFractionDigits: 2 }],
  ["wrongPerPr", "Of those, judged wrong", { maximumFractionDigits: 2 }],
  ["tokensPerPr", "Tokens per case", { maximumFractionDigits: 0 }],
];

export function ArenaTable({ report }: { report: ArenaReport }): ReactNode {
  return (
    <>
      <table className="w-full text-left tabular-nums [&_td,&_th]:py-1.5 [&_td,&_th]:pr-3">
        <caption className="caption-bottom pt-2 text-left text-xs text-muted">
          {plural(report.pairedCases, "case")} from your team’s triage, each reviewed once by both, and model-judged. A
          difference whose interval holds 0, or that has none, may be chance.
        </caption>
        <thead className="text-xs text-muted">
          <tr>
            {["Measure", "Today", "Candidate", "Difference (95% interval)"].map((heading) => (
              <th key={heading} className="font-medium">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ROWS.map(([measure, label, format]) => {
            const { today, candidate, difference } = report[measure];
            const signed = (value: number): string =>
              value.toLocaleString("en-US", { ...format, signDisplay: "exceptZero" });
            return (
              <tr key={measure} className="border-t">
                <th scope="row" className="font-normal">
                  {label}
                </th>
                <td>{today?.toLocaleString("en-US", format) ?? "–"}</td>
                <td>{candidate?.toLocaleString("en-US", format) ?? "–"}</td>
                <td>
                  {difference
                    ? `${signed(difference.value)}${difference.interval ? ` (${difference.interval.map(signed).join(" to ")})` : ""}`
                    : "–"}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {report.lost.length > 0 && (
        <Notice tone="warning" title="The candidate missed bugs that today’s set-up found">
          {report.lost.join("; ")}
        </Notice>
      )}
      {report.gained.length > 0 && <Notice title="Only the candidate found">{report.gained.join("; ")}</Notice>}
    </>
  );
}
