import type { Claim } from "@/lib/review/finding";
import { redact } from "@/lib/secrets/redact";

/** What a finding's case says. */
export async function caseWordsOf({ title, body }: Claim): Promise<{ intent: string; expectedOutcome: string }> {
  const claim = await redact(title.replace(/\s+/g, " "));
  return {
    intent: `${claim}\n\n${await redact(body.replace(/\r\n?/g, "\n"))}`.trim(),
    expectedOutcome: `This can no longer happen: ${claim}`,
  };
}
