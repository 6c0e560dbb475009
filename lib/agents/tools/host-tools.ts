import { z } from "zod";
import { clip } from "@/lib/agents/prompts/clip";
import { withoutHtmlComments } from "@/lib/agents/prompts/untrusted";
import type { Host } from "@/lib/ports/host";
import { defineTool, type Tool } from "./tool";

const NO_ARGUMENTS = z.object({});
const MAX_CHARACTERS_EACH = 5_000;
const MAX_CHECKS = 10;
const UNREAD =
  "CI could not be read in full. Checks that are not listed here may have failed: do not assume that CI passes.";

/** None for a local branch, which has no host. */
export function hostTools(host: Host | undefined): Tool[] {
  if (!host) return [];
  const entry = (heading: string, text: string): string =>
    clip(withoutHtmlComments(`## ${heading}\n${text}`), MAX_CHARACTERS_EACH);
  return [
    defineTool({
      name: "linked_issues",
      description: "The issues that the pull request mentions, which say what it should do.",
      schema: NO_ARGUMENTS,
      run: async () =>
        (await host.linkedIssues()).map(({ number, title, body }) => entry(`#${number} ${title}`, body)).join("\n\n") ||
        "It mentions no issue.",
    }),
    defineTool({
      name: "failing_checks",
      description: "The CI checks that have failed on this commit, with what each reported.",
      schema: NO_ARGUMENTS,
      async run() {
        const { failing, unread } = await host.failingChecks();
        const entries = failing.slice(0, MAX_CHECKS).map(({ name, summary }) => entry(name, summary));
        if (unread.length > 0) entries.unshift([UNREAD, ...unread].join("\n"));
        return entries.join("\n\n") || "No check has failed so far.";
      },
    }),
  ];
}
