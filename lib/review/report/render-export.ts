import type { ExportedReview, Origin } from "./exported-review";
import { jsonReport } from "./json-report";

export const FILE_FORMATS = ["markdown", "json", "sarif"] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];

/** Markdown and SARIF load when asked for, so that the `review` command does not wait for a Markdown parser. */
export async function renderExport(review: ExportedReview, format: FileFormat): Promise<string> {
  switch (format) {
    case "markdown":
      return (await import("./markdown-report")).markdownReport(review);
    case "sarif":
      return jsonText(await (await import("./sarif-report")).sarifReport(review));
    case "json":
      return jsonText({
        ...jsonReport(review),
        state: review.state,
        pull_request: review.origin && originJson(review.origin),
      });
  }
}

function originJson({ repository, number, passNumber, headSha, stale }: Origin): Record<string, unknown> {
  return { repository, number, pass: passNumber, head_sha: headSha, stale };
}

export function jsonText(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
