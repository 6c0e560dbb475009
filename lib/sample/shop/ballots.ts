import { isSerious } from "@/lib/review/finding";
import type { SamplePull } from "./sample-pull";

/** Jurors go by the claims that they were given and that the sample holds to be true. The Design juror is the mildest. */
export function ballotOn({ findings }: SamplePull, juror: string, prompt: string): object {
  const given = findings.filter(({ title }) => prompt.includes(title));
  const [worst] = given
    .filter(({ check }) => check?.stance === "confirm")
    .sort((a, b) => a.priority.localeCompare(b.priority));
  if (!worst)
    return {
      vote: "PASS",
      reason: given.find(({ check }) => check)?.check?.reason ?? "I found nothing that should hold up the merge.",
    };
  if (juror === "Design")
    return { vote: "CONDITIONAL", reason: `The structure is sound, and the fix is small: ${worst.title}.` };
  const issue = {
    location: worst.file_path,
    issue: `${worst.title}.`,
    fix: worst.suggested_code ? `\`${worst.suggested_code}\`` : "Mend it, with a test.",
  };
  const serious = isSerious(worst);
  return {
    vote: serious ? "FAIL" : "CONDITIONAL",
    reason: worst.check?.reason,
    issues: [{ ...issue, severity: serious ? "high" : "medium" }],
  };
}
