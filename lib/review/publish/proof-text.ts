import type { Finding } from "@/lib/review/finding";
import { OUTCOME_WORDS, PLACE_WORDS } from "@/lib/review/replay/proof";
import { shortSha } from "@/lib/review/short-sha";
import { codeSpan, fenced } from "./fence";

/** One block, so that a page break cannot fall inside the fold. */
export function proofBlocks({ proof }: Finding, language: string): string[] {
  if (proof?.label === "not_reproduced") return ["> **Not reproduced.** A test that was written to show this passed."];
  if (proof?.label !== "reproduced" || !proof.test) return [];
  const { path, content, command } = proof.test;
  const folded = [
    `<details><summary>The test that reproduces it at ${shortSha(proof.headSha)}</summary>`,
    proof.runs.map(({ at, outcome }) => `- ${PLACE_WORDS[at]}: ${OUTCOME_WORDS[outcome]}`).join("\n"),
    `A model wrote it, so read it first. Save it as ${codeSpan(path)}:`,
    fenced(content.trimEnd(), language),
    "Then run:",
    fenced(command, "sh"),
    "</details>",
  ];
  return [folded.join("\n\n")];
}
